from hypothesis import given, settings
from hypothesis import strategies as st

from tagsense.catalog.cleaning import clean
from tagsense.catalog.collection import Collection, table_of

ROWS = st.lists(
    st.tuples(*map(st.sampled_from, (["a", " a", "b", None], "123", "wxXyz"))),
    min_size=1,
    max_size=8,
)
ALIASES = st.lists(st.sampled_from([("w", "x"), ("w", "y"), ("v", "z")]))


def collection(rows, aliases):
    return Collection(table_of("assignments", rows), aliases=table_of("aliases", aliases))


@settings(deadline=None, max_examples=40)
@given(ROWS, ALIASES, ROWS, ALIASES)
def test_appending_stores_what_one_import_would(first, first_aliases, second, second_aliases):
    old = clean(collection(first, first_aliases)).tables
    appended = clean(collection(second, second_aliases), old).tables
    whole = clean(collection(first + second, first_aliases + second_aliases)).tables
    for name, table in vars(whole).items():
        assert getattr(appended, name).equals(table), name
