import json
import logging
import time
import traceback

import pytest

from tagsense.core import errors, web
from tagsense.v1 import web_distance_pb2 as pb
from tests.count_servers import MediaWikiServer, SerpApiServer
from tests.support import WORKED_EXAMPLE, write_rows
from tests.web_distance.harness import Asker

WORKED = pytest.approx(0.443056, abs=1e-6)
SUCCESS = {"search_metadata": {"status": "Success"}}


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(web, "_WAIT_SECONDS", 0.001)


@pytest.fixture(params=[MediaWikiServer, SerpApiServer])
def server(request):
    with request.param() as server:
        yield server


@pytest.fixture
def asker(server, tmp_path):
    return Asker(server, tmp_path)


def test_the_worked_value_is_asked_once_either_way_round(server, asker, tmp_path):
    assert asker.distance().value == WORKED
    again = Asker(server, tmp_path).distance(" Rider", "HORSE")
    assert (again.value, again.count_a.pages, again.note) == (WORKED, 12_200_000, "")
    assert 0 < again.count_both.age_seconds < 60
    assert server.queries == ['"horse"', '"rider"', '"horse" "rider"']


def test_empty_results_are_zeros(server, asker):
    del server.counts["horse", "rider"]
    assert asker.distance().outcome == pb.OUTCOME_NEVER_TOGETHER
    nowhere = asker.distance("horse", "zzz")
    assert (nowhere.outcome, nowhere.note) == (pb.OUTCOME_UNKNOWN, "No page holds 'zzz'.")


def test_a_tag_is_never_query_syntax(server, asker):
    tricky = asker.distance('a" OR "b*\\', "c++")
    assert server.queries[-1] == '"a or b" "c++"'
    assert "may not tell 'c++' from 'c'" in tricky.note
    server.requests.clear()
    assert "cannot be quoted" in asker.distance("c++", '"?"').note
    assert server.requests == []


def test_a_query_that_would_be_cut_short_is_not_sent(server, asker):
    distance = asker.distance(" ".join(["a" * 30] * 6), " ".join(["b" * 30] * 6))
    assert not distance.count_both.HasField("pages")
    assert len(server.queries) == 2


@pytest.mark.parametrize(
    ("reply", "error", "said", "attempts"),
    [
        ((429, {}, "Too many requests"), errors.ResourceExhaustedError, "429", 3),
        ((410, {}, '{"error": "Gone"}'), errors.FailedPreconditionError, "410 Gone", 1),
        ((503, {}, "<html>"), errors.UnavailableError, "503", 3),
        ((200, {}, "<html>"), errors.UnavailableError, "cannot be read", 3),
        (lambda: time.sleep(0.6), errors.UnavailableError, "in time", 3),
    ],
)
def test_a_failure_is_named_and_not_kept(server, asker, monkeypatch, reply, error, said, attempts):
    server.script = [reply] * attempts
    with monkeypatch.context() as patch:
        patch.setattr(web, "TIMEOUT_SECONDS", 0.2 if callable(reply) else 15)
        with pytest.raises(error, match=said):
            asker.distance()
    assert (len(server.requests), asker.exported()) == (attempts, [])
    assert asker.distance().value == WORKED


@pytest.mark.parametrize(
    ("server", "reply"),
    [
        (MediaWikiServer, {"query": {"search": []}}),
        (
            MediaWikiServer,
            {"query": {"searchinfo": {"totalhits": 2, "approximate_totalhits": True}}},
        ),
        (MediaWikiServer, {"warnings": {"search": {}}, "query": {"searchinfo": {"totalhits": 0}}}),
        (SerpApiServer, SUCCESS | {"search_information": {}}),
    ],
    indirect=["server"],
)
def test_a_missing_or_approximate_count_is_not_known_and_asked_again(server, asker, reply):
    server.script = [None] * (server.provider == "wikipedia") + [reply]
    distance = asker.distance()
    assert distance.outcome == pb.OUTCOME_UNKNOWN
    assert not distance.count_a.HasField("pages")
    assert distance.count_a.problem
    assert asker.distance().value == WORKED
    assert server.queries[3:] == ['"horse"']


def test_mediawiki_fails_under_status_200(tmp_path):
    with MediaWikiServer() as wiki:
        lag = 200, {"Retry-After": "1"}, json.dumps({"error": {"code": "maxlag"}})
        wiki.script = [lag, {"error": {"code": "cirrussearch-parse-error"}}]
        with pytest.raises(errors.FailedPreconditionError, match="cirrussearch-parse-error"):
            Asker(wiki, tmp_path, contact="me@example.org").distance()
    assert 1 <= wiki.times[1] - wiki.times[0] < 5
    assert wiki.agents == ["tagsense (me@example.org)"] * 2


def test_serpapi_fails_under_status_200_and_its_key_stays_secret(tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    with SerpApiServer() as bing:
        bing.script = [SUCCESS | {"error": f"Bad search with {bing.key}"}] * 3
        with pytest.raises(errors.UnavailableError, match="Bad search with KEY") as caught:
            Asker(bing, tmp_path).distance()
        with pytest.raises(errors.FailedPreconditionError, match="TAGSENSE_SERPAPI_KEY"):
            Asker(bing, tmp_path, serpapi_key="").distance()
    assert bing.url in caplog.text
    assert bing.key not in caplog.text + "".join(traceback.format_exception(caught.value))


def test_a_dataset_is_counted_live(client, tmp_path):
    client.import_file(write_rows(tmp_path / "paper.csv", WORKED_EXAMPLE), name="paper")
    with MediaWikiServer() as wiki:
        service = Asker(wiki, tmp_path / "home").service
        counting = pb.Counting(provider=pb.PROVIDER_DATASET, dataset="paper")
        request = pb.GetDistanceRequest(a="conference", b="research", counting=counting)
        reply = service.get_distance(request)
    assert reply.distance.value == pytest.approx(0.630930, abs=1e-6)  # ln 2 / ln 3
    assert (reply.origin.source, wiki.requests) == ("paper", [])
    assert not (tmp_path / "home" / "counts").exists()
