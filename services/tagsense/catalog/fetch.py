"""Downloads the public HetRec 2011 datasets, whose licences do not let us bundle them."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import httpx
import stamina

from tagsense.core.errors import DataLossError, UnavailableError, not_found

OFFICIAL_URL = "https://files.grouplens.org/datasets/"
ATTEMPTS = 3
TIMEOUT_SECONDS = 30
# Far above any of the archives: it only stops a wrong server from filling the disk.
MAX_BYTES = 200_000_000

Progress = Callable[[int, int | None], object]


@dataclass(frozen=True)
class Source:
    path: str  # Under `OFFICIAL_URL`, or a mirror of it.
    md5: str
    notice: str  # The licence and credit, to show to the user.


_CREDIT = (
    "Iván Cantador, Alejandro Bellogín and Ignacio Fernández-Tobías, of Universidad Autónoma de "
    "Madrid, prepared it for the HetRec 2011 workshop (Cantador, Brusilovsky and Kuflik, RecSys "
    "2011), and GroupLens hosts it. The archive's readme.txt has the full terms."
)

SOURCES: dict[str, Source] = {
    "delicious": Source(
        path="hetrec2011/hetrec2011-delicious-2k.zip",
        md5="a4b4a3b1629f1291fc5f414cb649999d",
        notice="This data comes from the users of Delicious and is for non-commercial use only. "
        f"Cite Delicious (http://www.delicious.com) when you use it. {_CREDIT}",
    ),
    "movielens": Source(
        path="hetrec2011/hetrec2011-movielens-2k-v2.zip",
        md5="3b714d797f1cd512a6676a6e59ab9efc",
        notice="This data comes from the users of MovieLens, with film details from IMDb and "
        "Rotten Tomatoes, and is for non-commercial use only. Cite GroupLens "
        "(http://www.grouplens.org), IMDb (http://www.imdb.com) and Rotten Tomatoes "
        f"(http://www.rottentomatoes.com) when you use it, and imply no endorsement. {_CREDIT}",
    ),
    "lastfm": Source(
        path="hetrec2011/hetrec2011-lastfm-2k.zip",
        md5="296d61afe4e8632b173fc2dd3be20ce2",
        notice="This data comes from the users of Last.fm and is for non-commercial use only. "
        f"Cite Last.fm (http://www.lastfm.com) when you use it. {_CREDIT}",
    ),
}


def find_source(name: str) -> Source:
    if name not in SOURCES:
        raise not_found("public dataset", name, SOURCES)
    return SOURCES[name]


def download(name: str, folder: Path, base_url: str, on_progress: Progress) -> Path:
    """Saves a source's zip in `folder`, whole and verified or not at all, and returns its path.

    `on_progress` gets the bytes so far, and the total if known. A retry starts again from zero.
    """
    source = find_source(name)
    url = f"{base_url.rstrip('/')}/{source.path}"
    archive = folder / PurePosixPath(source.path).name
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".download-") as scratch:
        partial = Path(scratch, archive.name)
        try:
            md5 = _save(url, partial, on_progress)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise UnavailableError(f"Could not download {url}: {_cause(error)}.") from error
        if md5 != source.md5:
            raise DataLossError(
                f"The file at {url} is damaged or has changed: "
                f"its MD5 checksum is {md5}, not {source.md5}."
            )
        return partial.replace(archive)


def _is_transient(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.is_server_error
    return isinstance(
        error, httpx.NetworkError | httpx.TimeoutException | httpx.RemoteProtocolError
    )


# The attempts are the bound: stamina's default time limit would deny a slow download its retry.
@stamina.retry(on=_is_transient, attempts=ATTEMPTS, timeout=None)
def _save(url: str, path: Path, on_progress: Progress) -> str:
    """Streams `url` into `path` and returns the file's MD5."""
    md5 = hashlib.md5(usedforsecurity=False)
    with (
        httpx.stream("GET", url, follow_redirects=True, timeout=TIMEOUT_SECONDS) as response,
        path.open("wb") as file,
    ):
        response.raise_for_status()
        total = int(response.headers.get("Content-Length", 0)) or None
        on_progress(0, total)
        for chunk in response.iter_bytes():
            if file.tell() + len(chunk) > MAX_BYTES:
                raise UnavailableError(
                    f"Could not download {url}: it is over the limit of {MAX_BYTES:,} bytes."
                )
            file.write(chunk)
            md5.update(chunk)
            on_progress(response.num_bytes_downloaded, total)
    return md5.hexdigest()


def _cause(error: Exception) -> str:
    if isinstance(error, httpx.HTTPStatusError):
        return f"the server answered {error.response.status_code} {error.response.reason_phrase}"
    return str(error).rstrip(".") or type(error).__name__
