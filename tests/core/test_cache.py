import pytest

from tagsense.core import cache as module
from tagsense.core.cache import Cache


def test_only_missing_keys_are_computed_and_each_once():
    cache, asked = Cache(), []
    keys = ["d:a", "d:b", "d:c", "d:b"]

    def compute(places):
        asked.extend(keys[place] for place in places)
        return [keys[place].encode() for place in places]

    cache.fetch(keys[:1], compute)
    assert cache.fetch(keys, compute) == [b"d:a", b"d:b", b"d:c", b"d:b"]
    assert asked == ["d:a", "d:b", "d:c"]
    assert cache.state() == ("off", 1, 3)


def test_errors_are_not_cached():
    cache = Cache()
    with pytest.raises(ZeroDivisionError):
        cache.fetch(["d:a"], lambda _: 1 / 0)
    assert cache.fetch(["d:a"], lambda _: [b""]) == [b""]


def test_the_least_recently_used_entry_makes_room(monkeypatch):
    monkeypatch.setattr(module, "_MOST_BYTES", 3000)
    cache, old = Cache(), bytes(1000)
    for key in ["d:a", "d:b", "d:a", "d:c"]:
        cache.fetch([key], lambda _: [old])
    assert cache.fetch(["d:a", "d:b", "d:c"], lambda _: [b"new"]) == [old, b"new", old]
