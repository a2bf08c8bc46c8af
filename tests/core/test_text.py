import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagsense.core.text import normalise_tag


@pytest.mark.parametrize(
    ("typed", "tag"),
    [
        ("  New \t York ", "new york"),
        ("Cafe\u0301", "café"),
        ("\uff33\uff26", "sf"),
        ("C++", "c++"),
        ("ЖИЗНЬ", "жизнь"),
        ("007", "007"),
    ],
)
def test_spellings(typed, tag):
    assert normalise_tag(typed) == tag


@given(st.text())
def test_a_stored_tag_can_be_asked_for(text):
    assert normalise_tag(normalise_tag(text)) == normalise_tag(text)
