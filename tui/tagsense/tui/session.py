"""What the operator has chosen, which every screen shares."""

from __future__ import annotations

import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tagsense.client import Client


@dataclass(frozen=True)
class Choices:
    dataset: str = ""  # empty until the default is known
    method: str = "usage"
    metric: str = "jaccard"
    aggregation: str = "projection"
    t1: int = 20
    t2: int = 5
    weighting: str = "tf"
    profile_kind: str = "profile"  # or "user" or "item"
    profile: str = ""  # typed tags, or that user's or item's name
    # Goes up when the data changes under the same choices, so that screens ask again.
    refreshes: int = 0

    def method_options(self) -> dict[str, Any]:
        """The client's keywords for the dataset and the method."""
        options: dict[str, Any] = {"dataset": self.dataset, "method": self.method}
        if self.method == "ctag":
            options |= {name: getattr(self, name) for name in ("metric", "aggregation", "t1", "t2")}
        return options

    def scoring_options(self) -> dict[str, Any]:
        return self.method_options() | {"weighting": self.weighting}

    def profile_options(self) -> dict[str, Any]:
        """The client's keywords for resolving with the active profile."""
        return self.scoring_options() | ({self.profile_kind: self.profile} if self.profile else {})

    def profile_summary(self) -> str:
        typed = self.profile_kind == "profile" or not self.profile
        return self.profile if typed else f"{self.profile_kind} {self.profile}"


class Link:
    """The client, made on first use by a worker, because loading it would delay the first paint."""

    def __init__(self, address: str | None) -> None:
        self._address = address
        self._lock = threading.Lock()
        self._client: Client | None = None

    def client(self) -> Client:
        with self._lock:
            if self._client is None:
                from tagsense.client import connect

                self._client = connect(self._address)
            return self._client

    def close(self) -> None:
        if self._client:
            self._client.close()
