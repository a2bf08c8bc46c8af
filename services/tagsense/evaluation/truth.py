"""Known senses, in a folksonomy's ids."""

from typing import NamedTuple

import numpy as np

from tagsense.core.arrays import Array


class Truth(NamedTuple):
    """Tag `tags[r]` has the sense `senses[r]` on `items[r]`. A tag with one sense is a control."""

    tags: Array
    items: Array
    senses: Array  # any numbers, which are only compared within a tag

    def by_tag(self) -> tuple[list[Array], list[Array]]:
        """The rows of each ambiguous tag, and the rows of each control."""
        order = np.argsort(self.tags, kind="stable")
        ambiguous: list[Array] = []
        controls: list[Array] = []
        for rows in np.split(order, np.flatnonzero(np.diff(self.tags[order])) + 1):
            (ambiguous if np.ptp(self.senses[rows]) else controls).append(rows)
        return ambiguous, controls
