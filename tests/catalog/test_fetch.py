import hashlib
import socket
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from zipfile import ZipFile

import pytest
import stamina

from tagsense.catalog import fetch
from tagsense.client import connect
from tagsense.core.errors import DataLossError, NotFoundError, UnavailableError

BODY = bytes(range(256)) * 1_000
WHOLE = (200, {"Content-Length": len(BODY)}, BODY)
CUT_OFF = (200, {"Content-Length": len(BODY)}, BODY[:1_000])
BUSY = (503, {}, b"")
ARCHIVE = "hetrec2011-lastfm-2k.zip"


class Handler(BaseHTTPRequestHandler):
    """Gives the server's `replies` in turn, and repeats the last."""

    def do_GET(self):
        replies = self.server.replies
        status, headers, body = replies.pop(0) if len(replies) > 1 else replies[0]
        self.server.paths.append(self.path)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture(autouse=True)
def _small_source_and_no_waits(monkeypatch):
    source = replace(fetch.SOURCES["lastfm"], md5=hashlib.md5(BODY).hexdigest())
    monkeypatch.setitem(fetch.SOURCES, "lastfm", source)
    monkeypatch.setenv("no_proxy", "*")
    with stamina.set_testing(True, attempts=100, cap=True):
        yield


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/datasets/"
        server.paths = []
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def download(url, folder, on_progress=lambda done, total: None):
    return fetch.download("lastfm", folder, url, on_progress)


@pytest.mark.parametrize("slash", ["", "/"])
def test_saves_the_archive_and_reports_progress(server, tmp_path, slash):
    server.replies = [WHOLE]
    folder, progress = tmp_path / "new", []
    path = download(server.url.rstrip("/") + slash, folder, lambda *step: progress.append(step))
    assert list(folder.iterdir()) == [path] == [folder / ARCHIVE]
    assert path.read_bytes() == BODY
    assert server.paths == [f"/datasets/hetrec2011/{ARCHIVE}"]
    assert progress == sorted(progress)
    assert (progress[0], progress[-1]) == ((0, len(BODY)), (len(BODY), len(BODY)))


def test_the_total_may_be_unknown(server, tmp_path):
    server.replies = [(200, {}, BODY)]
    progress = []
    download(server.url, tmp_path, lambda *step: progress.append(step))
    assert progress[-1] == (len(BODY), None)


def test_follows_a_redirect(server, tmp_path):
    server.replies = [(302, {"Location": "/moved.zip"}, b""), WHOLE]
    assert download(server.url, tmp_path).read_bytes() == BODY
    assert server.paths[-1] == "/moved.zip"


@pytest.mark.parametrize("failure", [BUSY, CUT_OFF])
def test_recovers_from_a_passing_failure(server, tmp_path, failure):
    server.replies = [failure, WHOLE]
    assert download(server.url, tmp_path).read_bytes() == BODY
    assert len(server.paths) == 2


@pytest.mark.parametrize(
    ("reply", "error", "cause", "requests"),
    [
        ((404, {}, b""), UnavailableError, "404 Not Found", 1),
        (BUSY, UnavailableError, "503 Service Unavailable", fetch.ATTEMPTS),
        (CUT_OFF, UnavailableError, "without sending complete", fetch.ATTEMPTS),
        ((200, {}, b"something else"), DataLossError, "MD5 checksum", 1),
    ],
)
def test_a_failure_names_its_cause_and_leaves_nothing(
    server, tmp_path, reply, error, cause, requests
):
    server.replies = [reply]
    with pytest.raises(error, match=cause):
        download(server.url, tmp_path)
    assert len(server.paths) == requests
    assert not list(tmp_path.iterdir())


def test_a_failure_keeps_an_earlier_download(server, tmp_path):
    server.replies = [WHOLE, CUT_OFF]
    path = download(server.url, tmp_path)
    with pytest.raises(UnavailableError):
        download(server.url, tmp_path)
    assert path.read_bytes() == BODY


def test_stops_at_the_size_limit(server, tmp_path, monkeypatch):
    monkeypatch.setattr(fetch, "MAX_BYTES", 1_000)
    server.replies = [(200, {}, BODY[:1_001])]
    with pytest.raises(UnavailableError, match="limit of 1,000 bytes"):
        download(server.url, tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_silent_server_times_out(tmp_path, monkeypatch):
    monkeypatch.setattr(fetch, "TIMEOUT_SECONDS", 0.02)
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        pytest.raises(UnavailableError, match="timed out"),
    ):
        download(f"http://127.0.0.1:{silent.getsockname()[1]}", tmp_path)


def test_an_unknown_name_gets_close_matches(server, tmp_path):
    with pytest.raises(NotFoundError, match="Close matches: 'delicious'"):
        fetch.download("delicous", tmp_path, server.url, print)
    assert not server.paths


@pytest.mark.parametrize("name", ["delicious", "movielens", "lastfm"])
def test_every_source_gives_its_terms_and_credit(name):
    source = fetch.find_source(name)
    assert name in source.path
    assert "non-commercial" in source.notice
    assert "HetRec 2011" in source.notice


def test_the_client_imports_the_archive_and_gives_the_licence(server, tmp_path, monkeypatch):
    with ZipFile(tmp_path / ARCHIVE, "w") as archive:
        archive.writestr("tags.dat", "tagID\ttagValue\n1\tdub\n")
        archive.writestr("user_taggedartists.dat", "userID\tartistID\ttagID\n7\t8\t1\n")
    body = (tmp_path / ARCHIVE).read_bytes()
    source = replace(fetch.SOURCES["lastfm"], md5=hashlib.md5(body).hexdigest())
    monkeypatch.setitem(fetch.SOURCES, "lastfm", source)
    monkeypatch.setenv("TAGSENSE_GROUPLENS_URL", server.url)
    server.replies = [(200, {}, body)]
    reply = connect(home=tmp_path).fetch("lastfm")
    assert (reply.dataset.name, reply.dataset.assignments) == ("lastfm", 1)
    assert reply.notes[0] == source.notice
