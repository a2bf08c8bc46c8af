import logging
import time
import traceback
from contextlib import contextmanager
from dataclasses import replace
from email.utils import formatdate

import pytest

from tagsense.catalog.flickr import collect
from tagsense.core import errors, web
from tagsense.core.calls import Call, current_call
from tagsense.core.settings import Settings
from tests.flickr_server import KEY, FlickrServer, failure, photo

PAGE = "https://www.flickr.com/photos/22@N00/"


@pytest.fixture
def flickr(monkeypatch):
    monkeypatch.setattr(web, "_WAIT_SECONDS", 0.001)
    with FlickrServer([photo(1, "owl night", title="Hibou é"), photo(2, "owl barnowl")]) as server:
        yield server


def fetch(flickr, tags=("owl",), limit=10, on_progress=lambda _: None, **changes):
    settings = replace(Settings(flickr_url=flickr.url, flickr_key=KEY), **changes)
    return collect(settings, tags, limit, on_progress)


def page_of(*photos, pages=99):
    return {"stat": "ok", "photos": {"pages": pages, "photo": list(photos)}}


@contextmanager
def calling(**facts):
    token = current_call.set(Call(**facts))
    yield
    current_call.reset(token)


def test_a_photo_comes_once_with_its_owner_tags_and_title(flickr):
    found = fetch(flickr, ["owl", "night", "OWL", "dodo"])
    assert found.assignments.rows() == [
        ("22@N00", PAGE + number, tag)
        for number, tag in [("1", "owl"), ("1", "night"), ("2", "owl"), ("2", "barnowl")]
    ]
    assert found.titles.rows() == [(PAGE + "1", "Hibou é"), (PAGE + "2", "Photo 2")]
    assert found.notes == ["Flickr has no photos tagged 'dodo'."]
    assert len(flickr.requests) == 3


@pytest.mark.parametrize(("limit", "photos", "calls"), [(7, 7, 1), (620, 620, 2), (9000, 4000, 8)])
def test_paging_stops_at_the_limit_or_the_cap(flickr, limit, photos, calls):
    flickr.photos, steps = [photo(number, "owl") for number in range(5000)], []
    found = fetch(flickr, limit=limit, on_progress=steps.append)
    assert found.assignments["item"].n_unique() == found.rows_read == photos
    assert (len(flickr.requests), steps[-1][1:]) == (calls, (photos, photos))
    assert bool(found.notes) == (limit > photos)


@pytest.mark.parametrize("end", [page_of(photo(2, "owl")), failure(20)])
def test_overlapping_pages_and_a_false_total(flickr, end):
    one, two = photo(1, "owl"), photo(2, "owl")
    flickr.script = [page_of(one, photo(3, "")), page_of(one, two), end]
    found = fetch(flickr)
    assert found.assignments["item"].to_list() == [PAGE + "1", PAGE + "2"]
    assert (len(flickr.requests), found.skipped.total()) == (3, 1)


def test_a_tag_is_never_query_syntax(flickr):
    found = fetch(flickr, ["-owl", "Barn Owl", "a,b&page=2", "Straße"])
    assert [asked["tags"] for asked in flickr.requests] == ["owl", "barnowl", "abpage2", "straße"]
    assert "Flickr spells 'Barn Owl' as 'barnowl'." in found.notes


@pytest.mark.parametrize(
    ("options", "kind", "words"),
    [
        ({"tags": []}, errors.InvalidArgumentError, "at least one tag"),
        ({"tags": ["owl", "-,"]}, errors.InvalidArgumentError, "a letter or a digit"),
        ({"limit": 0}, errors.InvalidArgumentError, "limit"),
        ({"tags": ["dodo"]}, errors.NotFoundError, "no photos tagged 'dodo'"),
        ({"flickr_key": ""}, errors.FailedPreconditionError, "Set TAGSENSE_FLICKR_KEY"),
        ({"flickr_key": "old"}, errors.FailedPreconditionError, "wrong or has expired"),
    ],
)
def test_mistakes_are_explained(flickr, options, kind, words):
    with pytest.raises(kind, match=words):
        fetch(flickr, **options)
    assert len(flickr.requests) <= 1


@pytest.mark.parametrize(
    ("reply", "code", "calls"),
    [
        (failure(105, f"Down for {KEY}"), "UNAVAILABLE", 3),
        (failure(112, f"No method for {KEY}"), "FAILED_PRECONDITION", 1),
        ({"stat": "ok", "photos": []}, "UNAVAILABLE", 3),
        ((200, {}, "<html>"), "UNAVAILABLE", 3),
        ((200, {"Content-Length": 99}, "{"), "UNAVAILABLE", 3),
        ((200, {}, " " * 20_000), "UNAVAILABLE", 1),
        ((502, {}, ""), "UNAVAILABLE", 3),
        ((429, {}, ""), "RESOURCE_EXHAUSTED", 3),
        ((429, {"Retry-After": 3600}, ""), "RESOURCE_EXHAUSTED", 1),
        (
            (503, {"Retry-After": formatdate(time.time() + 86400, usegmt=True)}, ""),
            "UNAVAILABLE",
            1,
        ),
        ((302, {"Location": "/elsewhere"}, ""), "FAILED_PRECONDITION", 1),
    ],
)
def test_retries_are_bounded_and_never_show_the_key(
    flickr, caplog, monkeypatch, reply, code, calls
):
    monkeypatch.setattr(web, "MAX_BYTES", 10_000)
    caplog.set_level(logging.DEBUG)
    flickr.script = [reply] * 5
    with pytest.raises(errors.TagsenseError) as caught:
        fetch(flickr)
    assert (caught.value.code, len(flickr.requests)) == (code, calls)
    assert flickr.url in caplog.text
    logged = str([vars(record) for record in caplog.records])
    assert KEY not in logged + "".join(traceback.format_exception(caught.value))


def test_a_retry_waits_as_long_as_it_is_told(flickr):
    flickr.script, start = [(429, {"Retry-After": 1}, "")], time.monotonic()
    assert fetch(flickr).rows_read == 4
    assert time.monotonic() - start >= 1


def test_the_deadline_cuts_short_a_wait_and_a_slow_reply(flickr):
    flickr.script = [(503, {"Retry-After": 15}, ""), lambda: time.sleep(3) or page_of()]
    with calling(deadline=time.monotonic() + 10), pytest.raises(errors.UnavailableError):
        fetch(flickr)
    with calling(deadline=time.monotonic() + 0.2), pytest.raises(errors.DeadlineExceededError):
        fetch(flickr)


def test_loopback_bypasses_a_proxy(flickr, monkeypatch):
    with FlickrServer() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        web._client.cache_clear()
        assert fetch(flickr).rows_read == 4
        assert not proxy.requests
