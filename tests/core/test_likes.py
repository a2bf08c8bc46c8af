import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagsense.core.likes import keywords, match_like


@pytest.mark.parametrize(
    ("like", "wanted", "noise"),
    [
        ("San Francisco Giants", "sanfrancisco san-francisco giants", "san francisco ants"),
        ("San Francisco Giants", "sanfranciscogiants san_francisco giants", "san"),
        ("The Beatles (Official)", "thebeatles beatles", "the official beat"),
        ("The Lord of the Rings", "thelordoftherings lord-of-the-rings", "of ofthe lord"),
        ("Don't Panic 2", "dontpanic", "t 2"),
        ("R.E.M.", "rem r.e.m.", "r m"),
        ("C++ & #Python\u2764\ufe0f", "c++ python", "c"),
        ("Café São Paulo", "café cafe saopaulo são-paulo", "sao caf"),
        ("Łódź", "łódź lodz", ""),
        ("Ελληνική Μουσική", "μουσικη", ""),
        ("Мой Нижний Новгород", "мой нижний-новгород", "мои новгород город"),
        ("भारत की क्रिकेट टीम", "भारत क्रिकेटटीम", "की भरत रत"),
        ("旧金山巨人队", "旧金山 巨人", "金山 山 人"),
        ("東京都の美術館", "東京 美術館", "京都 の"),
        ("サンフランシスコ・ジャイアンツ", "ジャイアンツ", "フラン シスコ"),
        ("サンフランシスコジャイアンツ", "サンフランシスコ ジャイアンツ", "シスコ"),
        ("iPhone写真", "iphone 写真", "phone"),
        ("서울 야구", "서울 야구", "울"),
        ("!!!", "!!!", "!"),
    ],
)
def test_a_like_matches_its_tags_and_no_noise(like, wanted, noise):
    tags = [*wanted.split(), *noise.split()]
    ids = {tag: number for number, tag in enumerate(tags)}
    found = match_like(like, lambda name: ids.get(name.casefold()))
    assert [tags[number] for number in found] == wanted.split()


def test_keywords_are_joined_as_on_flickr():
    assert keywords("The Red Sox") == ["theredsox", "thered", "redsox", "red", "sox"]


@given(st.text(max_size=400))
def test_any_text_can_be_matched(like):
    assert match_like(like, {}.get) == []
