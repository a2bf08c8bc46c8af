import pytest

from tagsense.core.errors import InvalidArgumentError, NotFoundError
from tagsense.v1.contextualisation_pb2 import Evidence
from tests.support import write_rows

DEMO = {"dataset": "demo"}


def test_friends_decide_for_a_user_with_few_tags(demo):
    def resolve(user, evidence=None):
        reply = demo.resolve("sf", **DEMO, user=user, evidence=evidence)
        return reply.contextualised, Evidence.Name(reply.decided_by), reply.friends_weight

    assert resolve("newcomer")[:2] == ("sf|sanfrancisco", "EVIDENCE_BOTH")
    assert resolve("newcomer", "friends") == ("sf|sanfrancisco", "EVIDENCE_FRIENDS", 1)
    assert resolve("ana", "own") == ("sf|sci-fi", "EVIDENCE_OWN", 0)
    assert resolve("newcomer")[2] > 3 * resolve("ana")[2] > 0
    with pytest.raises(InvalidArgumentError, match="Only a user has friends"):
        demo.resolve("sf", **DEMO, profile=["books"], evidence="friends")


def test_likes_are_a_profile(demo):
    reply = demo.resolve("sf", **DEMO, likes=["San Francisco Giants", "Zyzzyva"])
    assert (reply.contextualised, list(reply.unknown_tags)) == ("sf|sanfrancisco", ["Zyzzyva"])
    assert {tag.tag for tag in reply.profile} == {"sanfrancisco", "giants"}


def test_search_puts_the_meant_sense_first(demo):
    def senses(**options):
        return {entry.resolved.sense for entry in demo.search("sf", **DEMO, **options).items}

    assert senses() == {"sci-fi", "sanfrancisco"}
    assert senses(user="ben") == senses(user="newcomer", evidence="friends") == {"sanfrancisco"}
    assert senses(profile=["books"]) == {"sci-fi"}


def test_search_lists_one_sense_in_pages(demo):
    sense, items, token = demo.senses("sf", **DEMO).senses[1], [], None
    while token != "":
        page = demo.search(f"SF|{sense.label}", **DEMO, page_size=40, page_token=token)
        items, token = [*items, *page.items], page.next_page_token
    assert len({entry.item.id for entry in items}) == page.total == sense.items
    assert {entry.resolved.sense_id for entry in items} == {sense.id}
    assert demo.search("sf|fiction", **DEMO).items == demo.search("sf|sci-fi", **DEMO).items
    with pytest.raises(NotFoundError, match="Its senses are"):
        demo.search("sf|nope", **DEMO)
    with pytest.raises(NotFoundError, match="no tag 'sff'"):
        demo.search("sff|nope", **DEMO)


def test_dice_brings_k_and_beta(demo):
    options = {**DEMO, "method": "ctag", "scorer": "dice", "profile": ["sanfrancisco", "bayarea"]}
    reply = demo.resolve("sf", **options)
    best = reply.matches[0]
    assert (len(reply.matches), best.score) == (4, pytest.approx(4 / (len(best.sense.tags) + 2)))
    assert [match.unclassified for match in reply.matches] == [
        m.score < 0.25 for m in reply.matches
    ]
    strict = demo.resolve("sf", **options, k=1, beta=0.9)
    assert ([match.unclassified for match in strict.matches], strict.contextualised) == (
        [True],
        "sf",
    )


def test_a_recommendation_shares_the_users_sense(client, tmp_path):
    music, fish = ["bass", "guitar", "amp"], ["bass", "lake", "bait"]
    rows = [
        ("crowd", f"{tags[1]}{n}", tag) for tags in (music, fish) for n in range(10) for tag in tags
    ]
    rows += [("me", "guitar0", tag) for tag in music] + [
        ("crowd", f"x{n}", f"y{n % 9}") for n in range(90)
    ]
    client.import_file(write_rows(tmp_path / "a.csv", rows), name="d")
    items = client.recommend(dataset="d", user="me", limit=50).items
    assert [entry.item.id for entry in items] == [f"guitar{n}" for n in range(1, 10)]
    assert "bass|amp" in {tag.tag for tag in items[0].evidence}
    assert len(client.recommend(dataset="d", user="me", limit=50, senses=False).items) == 19


def test_alpha_never_changes_the_scorer_unasked(demo):
    with pytest.raises(InvalidArgumentError, match="choose --scorer"):
        demo.resolve("sf", **DEMO, profile=["fog"], alpha=1)


def test_under_dice_friends_cannot_outvote_the_user(demo):
    options = {**DEMO, "user": "ana", "scorer": "dice"}
    assert demo.resolve("sf", **options) == demo.resolve("sf", **options, evidence="own")
