"""Small JSON files that nothing could make again, so each has a spare copy beside it."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

from tagsense.core.files import replacing

_SPARE = ".spare"


def write_record(path: Path, fields: dict[str, Any]) -> None:
    """Both copies are written before either is put in place, so a full disk changes neither."""
    with replacing(path) as first, replacing(Path(f"{path}{_SPARE}")) as spare:
        for file in (first, spare):
            file.write(json.dumps(fields, indent=1).encode())
            file.flush()


def read_record(path: str, key: str) -> dict[str, Any]:
    """A sound copy has `key`. Raises FileNotFoundError if there is none at all, else ValueError.

    The path is text, as every query comes through here. The result is shared: do not change it.
    """
    damaged = False
    for copy in (path, path + _SPARE):
        try:
            with open(copy, "rb", buffering=0) as file:  # noqa: PTH123
                return _parse(file.read(), key)
        except FileNotFoundError:
            pass
        except ValueError:
            damaged = True
    name = Path(path).name
    raise ValueError(f"{name} cannot be read") if damaged else FileNotFoundError(f"{name} is gone")


@lru_cache(256)
def _parse(text: bytes, key: str) -> dict[str, Any]:
    fields = json.loads(text)
    if not (isinstance(fields, dict) and key in fields):
        raise ValueError(key)
    return fields
