"""What operators decided about synonyms. The latest word on each pair of tags stands."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import permutations

from tagsense.v1 import curation_pb2 as pb


class Verdicts:
    def __init__(self, decisions: Iterable[pb.Decision]) -> None:
        self._accepted: defaultdict[str, dict[str, bool]] = defaultdict(dict)
        for decision in decisions:
            if decision.action in (pb.ACTION_ACCEPT, pb.ACTION_REJECT):
                for tag, other in permutations([decision.tag, *decision.aliases], 2):
                    self._accepted[tag][other] = decision.action == pb.ACTION_ACCEPT

    def on(self, tag: str, other: str) -> bool | None:
        return self._accepted.get(tag, {}).get(other)

    def synonyms(self, tag: str) -> list[str]:
        return sorted(other for other, accepted in self._accepted.get(tag, {}).items() if accepted)
