import polars as pl

from tagsense.catalog.cleaning import clean
from tagsense.catalog.collection import Collection
from tagsense.evaluation import gold, hiding


def test_each_user_is_hidden_once_with_their_whole_posts():
    posts = [(f"u{user}", f"{user}/{post}", post) for user in range(8) for post in range(4)]
    rows = [
        (user, item, tag)
        for user, item, post in posts
        for tag in (["salt", "clue"] if post else ["other"])
    ]
    senses = [(item, "salt", "ab"[post > 1], user) for user, item, post in posts if post]
    tables = clean(Collection(pl.DataFrame(rows, ["user", "item", "tag"], orient="row"))).tables
    known = gold.match(pl.DataFrame(senses, ["item", "tag", "sense", "user"], orient="row"), tables)
    hidden = []
    for folksonomy, meant, visible in hiding.folds(tables, known.rows, seed=0):
        assert meant["sense"].to_list() == [2, 2]  # b, which each user means twice in three
        assert len(visible) == 6 * 3
        hidden += meant["user"].to_list()
        for user in range(8):
            tags = folksonomy.tags.take(folksonomy.user_tags.row(user)[0])
            assert tags == (["other"] if user in meant["user"] else ["clue", "other", "salt"])
    assert sorted(hidden) == list(range(8))
