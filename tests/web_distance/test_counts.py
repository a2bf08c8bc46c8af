import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise

import pytest

from tagsense.core import errors
from tagsense.v1 import web_distance_pb2 as pb
from tests.count_servers import MediaWikiServer, SerpApiServer
from tests.web_distance.harness import Asker


@pytest.fixture
def bing():
    with SerpApiServer() as server:
        yield server


@pytest.fixture
def asker(bing, tmp_path):
    return Asker(bing, tmp_path)


def test_a_job_says_what_it_needs_and_resumes(bing, asker):
    job = asker.matrix("horse", "rider", "saddle")
    assert (next(job).progress.requests, bing.requests) == (6, [])
    bing.script = [None] * 4 + [(410, {}, "")]
    with pytest.raises(errors.FailedPreconditionError):
        list(job)
    *reports, last = asker.matrix("horse", "rider", "saddle")
    assert [(r.progress.requests, r.progress.done) for r in reports] == [(2, 0), (2, 1), (2, 2)]
    assert [d.a[0] + d.b[0] for d in last.distances] == ["hr", "hs", "rs"]


def test_counts_expire_and_zeros_from_bing_sooner(bing, asker):
    del bing.counts["horse", "rider"]
    asker.distance()
    bing.counts["horse", "rider"] = 5
    asker.adopt(asker.exported(), days_older=2)
    assert asker.distance().count_both.pages == 5
    assert bing.queries[3:] == ['"horse" "rider"']

    bing.counts["horse",] = 99
    asker.adopt(asker.exported(), days_older=100)
    old = asker.distance(offline=True).count_a
    assert (old.pages, old.age_seconds // 86400, len(bing.queries)) == (46_700_000, 102, 4)
    assert asker.distance().count_a.pages == 99


def test_a_table_repeats_a_study_offline_for_its_provider_alone(bing, asker, tmp_path):
    value = asker.distance().value
    other = Asker(bing, tmp_path / "other", serpapi_key="")
    assert "not stored" in other.distance(offline=True).note
    assert other.adopt(asker.exported()).counts == 3
    assert other.distance(offline=True).value == value
    with MediaWikiServer() as wiki:
        assert Asker(wiki, tmp_path).distance(offline=True).outcome == pb.OUTCOME_UNKNOWN
    assert (wiki.requests, len(bing.requests)) == ([], 3)


@pytest.mark.parametrize("field", ["pages", "counted_at"])
def test_an_import_is_all_or_nothing(bing, asker, tmp_path, field):
    asker.distance()
    counts, other = asker.exported(), Asker(bing, tmp_path / "other")
    counts[2].count.ClearField(field)
    with pytest.raises(errors.InvalidArgumentError, match="Count 3"):
        other.adopt(counts)
    assert other.exported() == []


def test_callers_share_requests_and_a_rate_without_redis(bing, tmp_path):
    askers = [Asker(bing, tmp_path, requests_per_minute=600) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda asker, tag: asker.distance(b=tag), askers, ["rider", "saddle"] * 3))
    assert len(bing.queries) == 5
    assert min(later - earlier for earlier, later in pairwise(bing.times)) >= 0.1


def test_a_long_retry_after_holds_back_every_caller(bing, tmp_path):
    bing.script = [(429, {"Retry-After": "3600"}, "Slow down")]
    for _ in range(2):
        with pytest.raises(errors.ResourceExhaustedError, match=r"Try again in 3,\d+ s"):
            Asker(bing, tmp_path).distance()
    assert len(bing.requests) == 1


def test_a_newer_format_is_refused(asker, tmp_path):
    asker.distance()
    with closing(sqlite3.connect(tmp_path / "counts" / "counts.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(errors.FailedPreconditionError, match="newer tagsense"):
        asker.distance()


def test_connecting_loads_nothing_heavy():
    code = "import sys, tagsense.client as c; c.connect(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sqlite3", "httpx", "filelock"} & set(loaded)
