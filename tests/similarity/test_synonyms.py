import pytest

from tagsense.client import connect
from tagsense.similarity import likeness
from tagsense.similarity.spelling import abbreviates, squeezed, stem
from tagsense.v1 import similarity_pb2 as pb
from tests.support import write_rows

BACKGROUND = [
    "recipe baking bread",
    "recipe baking cake",
    "recipe dinner pasta",
    "travel japan tokyo",
    "travel japan food",
    "music jazz piano",
    "music jazz vinyl",
]


def suggested(client, tmp_path, posts, users=1):
    rows = [
        (f"user{number % users}", f"item{number}", tag)
        for number, post in enumerate(posts)
        for tag in post.split()
    ]
    client.import_file(write_rows(tmp_path / "posts.csv", rows), name="mine")
    return {
        group.tag: {member.tag: member.reason for member in group.members}
        for group in client.synonyms(dataset="mine").groups
    }


def beside(tag, *companions):
    return [f"{tag} {others}" for others in companions]


@pytest.mark.parametrize(
    "pair",
    ["blog blogs", "web_design web-design", "café cafe", "library libraries", "movie movies"],
)
def test_variants_share_a_stem(pair):
    assert len({stem(squeezed(tag)) for tag in pair.split()}) == 1


@pytest.mark.parametrize(
    "pair", ["java javascript", "bee beer", "c c++", "cs css", "1.1 11", "net .net", "か が"]
)
def test_look_alikes_are_neither_variants_nor_abbreviations(pair):
    one, other = map(squeezed, pair.split())
    assert stem(one) != stem(other)
    assert not abbreviates(one, other)


@pytest.mark.parametrize("users", [1, 3])
@pytest.mark.parametrize(
    ("tag", "alias", "reason"),
    [
        ("javascript", "js", pb.SYNONYM_REASON_ABBREVIATION),
        ("new-york-city", "nyc", pb.SYNONYM_REASON_ABBREVIATION),
        ("dog", "pooch", pb.SYNONYM_REASON_USAGE),
    ],
)
def test_tags_with_the_same_companions(client, tmp_path, users, tag, alias, reason):
    companions = ["one two", "two three", "one three", "one four"]
    posts = BACKGROUND + beside(tag, *companions, "two four") + beside(alias, *companions)
    assert suggested(client, tmp_path, posts, users)[tag] == {alias: reason}


@pytest.mark.parametrize("users", [1, 3])
def test_a_related_tag_is_not_merged(client, tmp_path, users):
    companions = ["ruby web", "ruby activerecord", "web mvc", "ruby mvc activerecord"]
    names = ["rails", "ror", "rubyonrails"]
    posts = [post for name in names for post in beside(name, *companions)]
    groups = suggested(client, tmp_path, [*BACKGROUND, *posts, "rails web", "ruby gems"], users)
    assert set(groups["rails"]) == {"ror", "rubyonrails"}
    assert all("ruby" not in {tag, *members} for tag, members in groups.items())


def test_companions_and_look_alikes_stay_apart(client, tmp_path):
    posts = [
        *beside("css html", "web design", "web layout", "design layout"),
        *beside("java", "jvm spring", "jvm code", "spring code"),
        *beside("javascript", "web dom", "dom code", "web code"),
        *beside("bee", "honey garden", "honey insect"),
        *beside("beer", "pub hops", "pub brewing"),
        "blog web",
        "blog travel",
        "blogs music",
    ]
    groups = suggested(client, tmp_path, BACKGROUND + posts)
    assert groups == {"blog": {"blogs": pb.SYNONYM_REASON_VARIANT}}


def test_a_plural_that_is_used_differently_stays_apart(client, tmp_path):
    posts = ["window glass house", "window glass curtain", "windows microsoft pc", "windows pc dos"]
    groups = suggested(client, tmp_path, BACKGROUND + 3 * posts)
    assert not {"window", "windows"} & groups.keys()


@pytest.mark.parametrize("posts", [["blog", "blogs"], ["blog", "blog", "blogs"]])
def test_spelling_alone_serves_where_there_is_no_usage(client, tmp_path, posts):
    assert suggested(client, tmp_path, posts) == {"blog": {"blogs": pb.SYNONYM_REASON_VARIANT}}


def test_variants_are_found_beyond_the_most_used_tags(client, tmp_path, monkeypatch):
    monkeypatch.setattr(likeness, "MOST_TAGS", 3)
    assert "cakes" in suggested(client, tmp_path, [*BACKGROUND, "cakes"])["cake"]


def test_a_crowd_of_look_alikes_is_a_topic_and_no_group(client, tmp_path):
    companions = ["visa flight", "flight hotel", "visa hotel", "visa train"]
    countries = ["norway", "greece", "peru", "chile", "kenya", "nepal"]
    posts = [post for country in countries for post in beside(country, *companions)]
    groups = suggested(client, tmp_path, BACKGROUND + posts)
    assert not set(countries) & {name for tag in groups for name in [tag, *groups[tag]]}


def test_an_abbreviation_has_one_reading(client, tmp_path):
    companions = ["one two", "two three", "one three", "one four"]
    posts = beside("ma", *companions) + 2 * beside("microarray", *companions)
    posts += beside("meta-analysis", *companions, "one five", "microarray two", "microarray one")
    posts += 3 * ["meta-analysis microarray ma one two three"]
    assert suggested(client, tmp_path, BACKGROUND + posts)["microarray"].keys() == {"ma"}


def test_suggestions_are_stored_and_survive_damage(client, tmp_path, monkeypatch):
    def asked_afresh():
        return connect(home=tmp_path / "home").synonyms(dataset="mine")

    assert suggested(client, tmp_path, ["blog", "blog", "blogs"])
    expected = client.synonyms(dataset="mine")
    [stored] = (tmp_path / "home").glob("**/answers/*/*.npy")
    stored.write_bytes(stored.read_bytes()[:-1])
    assert asked_afresh() == expected
    monkeypatch.delattr("tagsense.similarity.synonyms.suggest")
    assert asked_afresh() == expected
