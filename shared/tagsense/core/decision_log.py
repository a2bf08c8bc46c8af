"""The file of a dataset's decisions."""

import json
import os
from pathlib import Path

from tagsense.core.errors import FailedPreconditionError
from tagsense.core.files import replacing
from tagsense.v1.curation_pb2 import DecisionLog

_FILE = "decisions.json"


def log_stamp(folder: str) -> bytes:
    """The file starts with its revision, so a query need not read the rest to see a change."""
    try:
        with open(f"{folder}/{_FILE}", "rb", buffering=0) as file:  # noqa: PTH123
            return file.read(64)
    except FileNotFoundError:
        return b""


def read_log(folder: str) -> DecisionLog:
    path = Path(folder, _FILE)
    if not path.exists():
        return DecisionLog()
    from google.protobuf import json_format

    try:
        return json_format.Parse(path.read_bytes(), DecisionLog())
    except (json_format.ParseError, UnicodeDecodeError) as error:
        raise FailedPreconditionError(
            f"{path} cannot be read ({error}). Restore it or move it away."
        ) from None


def write_log(folder: str, log: DecisionLog) -> None:
    from google.protobuf import json_format

    log.revision = os.urandom(8).hex()
    fields = {"revision": log.revision} | json_format.MessageToDict(
        log, preserving_proto_field_name=True
    )
    with replacing(Path(folder, _FILE)) as file:
        file.write(json.dumps(fields, ensure_ascii=False, indent=1).encode())
