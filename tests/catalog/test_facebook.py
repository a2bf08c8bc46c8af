import json
import logging
import traceback
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

import pytest
import stamina

from tagsense.catalog import facebook
from tagsense.core import errors, web
from tagsense.core.settings import Settings
from tests.support import WORKED_EXAMPLE, run, write_rows

TOKEN = "EAAsecret123"


def failure(code, **more):
    return 400, {"error": {"message": f"Malformed access token {TOKEN}", "code": code, **more}}


class Handler(BaseHTTPRequestHandler):
    """Gives the server's `faults` first. An edge is a list of pages, or a failure."""

    def do_GET(self):
        self.server.requests.append((self.path, self.headers["Authorization"]))
        status, body = self.server.faults.pop(0) if self.server.faults else self.reply()
        self.send_response(status)
        if status == 302:
            self.send_header("Location", f"{self.server.url}/followed")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode() if body else b"<html>")

    def reply(self):
        url = urlsplit(self.path)
        edge = url.path.removeprefix("/v26.0/")
        if edge == "me":
            return 200, {"id": "1"}
        if isinstance(pages := self.server.edges[edge], tuple):
            return pages
        at = int(dict(parse_qsl(url.query)).get("after", 0))
        body = {"data": pages[at]}
        if any(pages):
            body["paging"] = {"cursors": {"after": str(at + 1)}}
        if at + 1 < len(pages):
            body["paging"]["next"] = f"{self.server.url}/followed?access_token={TOKEN}"
        if edge == "me/friends":
            body["summary"] = {"total_count": 130}
        return 200, body

    def log_message(self, *_):
        pass


@pytest.fixture
def graph(monkeypatch):
    with (
        HTTPServer(("127.0.0.1", 0), Handler) as server,
        stamina.set_testing(True, attempts=99, cap=True),
    ):
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.requests, server.faults = [], []
        server.edges = {
            "me/likes": [[{"name": "Research"}], [], [{"name": "Café"}, {"id": "9"}]],
            "me/friends": [[{"id": "2"}, {"id": "3"}], [{"id": "4"}, {"id": "5"}]],
            "2/likes": [[{"name": "Owls"}]],
            "3/likes": [[]],
            "4/likes": failure(200),
            "5/likes": failure(100, error_subcode=33),
        }
        monkeypatch.setenv("TAGSENSE_FACEBOOK_URL", f"{server.url}/v26.0/")
        monkeypatch.setenv("TAGSENSE_FACEBOOK_TOKEN", TOKEN)
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def collect(user=None):
    return facebook.collect(Settings(), user, lambda _: None)


def test_pages_by_cursor_and_says_who_is_missing(graph):
    found = collect()
    me = "facebook:1"
    assert found.likes.rows() == [(me, "Research"), (me, "Café"), ("facebook:2", "Owls")]
    assert found.friendships.rows() == [(me, f"facebook:{n}") for n in range(2, 6)]
    assert "126 of 130 friends" in found.notes[-2]
    assert "likes of 3 of the 4" in found.notes[-1]
    for path, authorization in graph.requests:
        assert path.startswith("/v26.0/")
        assert TOKEN not in path
        assert authorization == f"Bearer {TOKEN}"


def test_own_likes_survive_a_refused_list_of_friends(graph):
    graph.edges["me/friends"] = failure(10)
    found = collect("ana")
    assert found.likes["user"].to_list() == ["ana", "ana"]
    assert "user_friends" in found.notes[-1]
    graph.edges["me/likes"] = [[]]
    with pytest.raises(errors.FailedPreconditionError, match="user_likes"):
        collect()


def test_temporary_failures_are_retried(graph):
    graph.faults = [(503, None), failure(17)]
    assert len(collect().likes) == 3


@pytest.mark.parametrize(
    ("fault", "kind", "requests"),
    [
        (failure(190, error_subcode=460), errors.UnauthenticatedError, 1),
        (failure(102), errors.UnauthenticatedError, 1),
        (failure(299), errors.PermissionDeniedError, 1),
        (failure(100), errors.UnavailableError, 1),
        *((failure(code), errors.UnavailableError, web.ATTEMPTS) for code in (1, 4, 341)),
        ((302, None), errors.FailedPreconditionError, 1),
        ((200, None), errors.UnavailableError, web.ATTEMPTS),
        ((200, {"data": 3}), errors.UnavailableError, 1),
        (
            (200, {"data": [], "paging": {"next": "x", "cursors": {"after": "same"}}}),
            errors.UnavailableError,
            2,
        ),
    ],
)
def test_failures_are_bounded_and_hide_the_token(graph, caplog, fault, kind, requests):
    caplog.set_level(logging.DEBUG)
    graph.faults = [fault] * 9
    with pytest.raises(kind) as raised:
        collect("ana")
    assert len(graph.requests) == requests
    logged = [vars(record) for record in caplog.records]
    assert TOKEN not in f"{traceback.format_exception(raised.value)} {logged}"


@pytest.mark.parametrize("token", ["", f"{TOKEN}\nx", f"{TOKEN}é"])
def test_an_unusable_token_is_neither_sent_nor_shown(graph, monkeypatch, token):
    monkeypatch.setenv("TAGSENSE_FACEBOOK_TOKEN", token)
    with pytest.raises(errors.InvalidArgumentError, match="TAGSENSE_FACEBOOK_TOKEN") as raised:
        collect()
    assert TOKEN not in str(raised.value)
    assert not graph.requests


def test_the_command_appends_and_stores_no_token(graph, client, tmp_path):
    home = tmp_path / "home"
    with pytest.raises(errors.NotFoundError):
        client.fetch_facebook(dataset="d")
    assert not graph.requests
    client.import_file(write_rows(tmp_path / "d.csv", WORKED_EXAMPLE), name="d", build=False)
    done = run("fetch", "facebook", "--name", "d", "--user", "bob", "--no-build", home=home)
    assert "9 assignments, 2 users, 3 items, 3 tags, 4 friendships, 3 likes" in done.stdout
    assert "126 of 130" in done.stderr
    assert not any(TOKEN.encode() in f.read_bytes() for f in home.rglob("*") if f.is_file())
    assert "takes no --replace" in run("fetch", "facebook", "--replace", status=2).stderr
