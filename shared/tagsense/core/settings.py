"""Settings, read from `TAGSENSE_*` variables.

Plain on purpose: importing a settings library would take longer than answering a query.
"""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from tagsense.core.errors import InvalidArgumentError


def _read(name: str) -> str:
    return os.environ.get(f"TAGSENSE_{name}", "").strip()


def _text(name: str, default: str = "", secret: bool = False) -> Any:
    return field(default_factory=lambda: _read(name) or default, repr=not secret)


def _flag(name: str) -> Any:
    return field(default_factory=lambda: _read(name).lower() in ("1", "true", "yes"))


def _number(name: str, default: float) -> Any:
    def parse() -> float:
        if not re.fullmatch(r"([0-9]+\.?[0-9]*(e[0-9]{1,2})?)?", text := _read(name)):
            raise InvalidArgumentError(f"TAGSENSE_{name} must be a number, not {text!r}.")
        return float(text or default)

    return field(default_factory=parse)


def _home() -> Path:
    if home := _read("HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("tagsense", appauthor=False)


def _servers() -> dict[str, str]:
    named = (re.fullmatch("TAGSENSE_(.+)_SERVER", variable) for variable in sorted(os.environ))
    return {name[1].lower(): os.environ[name[0]] for name in named if name and os.environ[name[0]]}


@dataclass(frozen=True)
class Settings:
    DEFAULT_ADDRESS: ClassVar[str] = "127.0.0.1:50051"

    home: Path = field(default_factory=_home)
    dataset: str = _text("DATASET")
    grouplens_url: str = _text("GROUPLENS_URL")
    flickr_url: str = _text("FLICKR_URL", "https://api.flickr.com/services/rest/")
    flickr_key: str = _text("FLICKR_KEY", secret=True)
    facebook_url: str = _text("FACEBOOK_URL", "https://graph.facebook.com/v26.0/")
    facebook_token: str = _text("FACEBOOK_TOKEN", secret=True)

    wikipedia_url: str = _text("WIKIPEDIA_URL", "https://en.wikipedia.org/w/api.php")
    contact: str = _text("CONTACT")
    serpapi_url: str = _text("SERPAPI_URL", "https://serpapi.com/search.json")
    serpapi_key: str = _text("SERPAPI_KEY", secret=True)
    bing_market: str = _text("BING_MARKET", "en-US")
    bing_pages: float = _number("BING_PAGES", 1e10)
    count_days: float = _number("COUNT_DAYS", 90)
    requests_per_minute: float = _number("REQUESTS_PER_MINUTE", 0)  # 0 for the provider's own

    server: str = _text("SERVER")
    servers: dict[str, str] = field(default_factory=_servers)  # by service, where they run apart
    timeout: float = _number("TIMEOUT", 60)
    token: str = _text("TOKEN", secret=True)
    tls_ca: str = _text("TLS_CA")

    listen: str = _text("LISTEN", DEFAULT_ADDRESS)
    metrics_listen: str = _text("METRICS_LISTEN")
    allow_anonymous: bool = _flag("ALLOW_ANONYMOUS")
    read_token: str = _text("READ_TOKEN", secret=True)
    redis_url: str = _text("REDIS_URL", secret=True)
    tls_cert: str = _text("TLS_CERT")
    tls_key: str = _text("TLS_KEY")


def read_secret(variable: str, path: str) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise InvalidArgumentError(f"TAGSENSE_{variable}: {path}: {error.strerror}.") from None
