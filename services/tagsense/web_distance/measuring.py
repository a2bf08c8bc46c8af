"""The distances of some pairs, from one provider and by one formula."""

from collections.abc import Generator, Sequence

from tagsense.v1 import web_distance_pb2 as pb
from tagsense.web_distance.formulas import judge
from tagsense.web_distance.gathering import Gatherer
from tagsense.web_distance.providers.base import Provider, Terms, terms_of


class Measurer:
    def __init__(self, provider: Provider, gatherer: Gatherer, formula: pb.Formula) -> None:
        self._provider, self._gatherer = provider, gatherer
        self.origin = pb.Origin(provider=provider.kind, source=provider.source, formula=formula)

    def measure(
        self, pairs: Sequence[tuple[str, str]]
    ) -> Generator[pb.RequestProgress, None, list[pb.Distance]]:
        """The tags are normalised already."""
        # Pair by pair, so that a job that stops early leaves whole distances.
        wanted = [terms for a, b in pairs for terms in ((), (a,), (b,), terms_of(a, b))]
        counts = yield from self._gatherer.gather(list(dict.fromkeys(wanted)))
        return [self._distance(a, b, counts) for a, b in pairs]

    def _distance(self, a: str, b: str, counts: dict[Terms, pb.PageCount]) -> pb.Distance:
        distance = pb.Distance(
            a=a,
            b=b,
            count_a=counts[a,],
            count_b=counts[b,],
            count_both=counts[terms_of(a, b)],
            count_all=counts[()],
        )
        distance.outcome, value, note = judge(distance, self.origin.formula)
        if value is not None:
            distance.value = value
        notes = [note.strip(), *map(self._provider.caveat, terms_of(a, b))]
        distance.note = " ".join(filter(None, notes))
        return distance
