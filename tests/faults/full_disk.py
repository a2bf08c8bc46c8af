"""Fills the small disk that it is given, and tries each kind of write with more and more room."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from tagsense.client import TagsenseError, connect
from tests.support import WORKED_EXAMPLE, write_rows

D = {"dataset": "d"}


def leave_room(disk, size):
    with (disk / "ballast").open("ab", buffering=0) as ballast:
        with suppress(OSError):
            while True:
                ballast.write(bytes(1 << 20))
        os.truncate(ballast.fileno(), ballast.tell() - size)


def state(disk):
    client = connect(home=disk)
    return client.datasets(), client.stats(**D), client.senses("research", **D)


def main(disk):
    client = connect(home=disk)
    first = write_rows(disk / "a.csv", WORKED_EXAMPLE)
    more = write_rows(disk / "b.csv", [("cy", "ir", "research")])
    client.import_file(first, name="d")
    writes = {
        "import": lambda: client.import_file(first, name="e"),
        "append": lambda: client.import_file(more, name="d", append=True),
        "build": lambda: client.build(**D, method="ctag"),
        "decision": lambda: client.rename("research", "research#1", "study", **D),
        "export": lambda: client.export(disk / "out.csv", **D),
    }
    for name, write in writes.items():
        before, errors = state(disk), []
        for pages in (0, 1, 4, 16, 32, 48, 64, 80, 96, 200):
            leave_room(disk, pages * 4096)
            try:
                write()
                break
            except TagsenseError as error:
                errors.append(str(error))
            assert state(disk) == before, name
            assert not [*disk.glob("scratch/*"), *disk.rglob(".tagsense-*"), *disk.glob("out.*")]
        else:
            raise AssertionError(f"{name} never went through: {errors}")
        assert errors, name
        assert all("No space left" in error for error in errors), errors
    leave_room(disk, 0)
    client.remove("e")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
