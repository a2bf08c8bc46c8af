"""Settings, read from `TAGSENSE_*` variables.

Plain on purpose: importing a settings library would take longer than answering a query.
"""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


def _variable(name: str, default: str = "") -> Any:
    return field(default_factory=lambda: os.environ.get(f"TAGSENSE_{name}") or default)


def _home() -> Path:
    if home := os.environ.get("TAGSENSE_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("tagsense", appauthor=False)


@dataclass(frozen=True)
class Settings:
    home: Path = field(default_factory=_home)
    dataset: str = _variable("DATASET")
    grouplens_url: str = _variable("GROUPLENS_URL")
