"""What publishing a version that forgets someone must delete besides."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tagsense.core.cache import Cache
from tagsense.core.store import Store
from tagsense.core.text import normalise_tag
from tagsense.core.version import Version
from tagsense.v1.curation_pb2 import Decision

_FILE = "purge.json"


def digest(kind: str, name: str) -> str:
    return hashlib.sha256(f"{kind}:{name}".encode()).hexdigest()[:32]


class Purge(NamedTuple):
    """Stays in the version's folder until it is done, so it holds digests rather than names."""

    subject: str
    gone: set[str]

    @classmethod
    def owed_by(cls, version: Version) -> "Purge | None":
        try:
            stored = json.loads((version.folder / _FILE).read_bytes())
        except FileNotFoundError:
            return None
        return cls(stored["subject"], set(stored["gone"]))

    def write(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps({"subject": self.subject, "gone": list(self.gone)}))

    def carry_out(self, store: Store, cache: Cache, version: Version) -> bool:
        """False if Redis could not be purged. Every step can be repeated."""

        def is_gone(kind: str, name: str) -> bool:
            find = version.folksonomy.find_tag if kind == "tag" else version.folksonomy.items.find
            return digest(kind, name) in self.gone and find(name) is None

        with store.deciding(version.dataset) as (_, log):
            for place in reversed(range(len(log.decisions))):
                if not _scrub(log.decisions[place], is_gone):
                    del log.decisions[place]
        store.drop_history(version.dataset, version.id)
        if done := cache.purge(version.dataset):
            (version.folder / _FILE).unlink(missing_ok=True)
        return done


def _scrub(decision: Decision, is_gone: Callable[[str, str], bool]) -> bool:
    """Takes out the anchors and aliases that are gone, and says whether the rest can stay."""
    for kind, names in (("item", decision.anchors), ("tag", decision.aliases)):
        if names:
            names[:] = [name for name in names if not is_gone(kind, name)]
            if not names:
                return False
    tags = decision.tag, normalise_tag(decision.label)
    return not is_gone("item", decision.item) and not any(is_gone("tag", tag) for tag in tags)
