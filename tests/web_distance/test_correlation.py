import numpy as np
import pytest
from scipy.stats import spearmanr

from tagsense.core.blocks import finish
from tagsense.core.cache import Cache
from tagsense.core.store import Store
from tagsense.similarity.service import SimilarityService
from tagsense.v1 import web_distance_pb2 as pb
from tagsense.web_distance.correlation import correlate, spearman
from tests.similarity import reference
from tests.support import write_rows

ROWS = [(f"u{n % 5}", f"i{n % 31}", f"t{n * n % 23}") for n in range(140)]


def test_spearman_ranks_infinity_last_and_skips_the_unknown():
    one, other = np.array([1.0, 2, 3, 4, 5]), np.array([0.2, 0.1, 0.9, np.inf, np.nan])
    assert spearman(one, other) == (pytest.approx(1 - 6 * 2 / (4 * 15)), 4)
    assert spearman(one, np.ones(5)) == (None, 5)


def test_spearman_ranks_ties_as_scipy_does():
    one, other = np.random.default_rng(0).integers(0, 6, (2, 40)).astype(float)
    assert spearman(one, other)[0] == pytest.approx(spearmanr(one, other).statistic)


def test_the_sample_has_the_defined_similarities(client, tmp_path):
    client.import_file(write_rows(tmp_path / "a.csv", ROWS), name="d", build=False)
    store = Store(tmp_path / "home")

    def one_less_jaccard(pairs):
        yield pb.RequestProgress()
        return [
            pb.Distance(a=a, b=b, value=round(1 - dict(reference.neighbours(ROWS, a, 99))[b], 9))
            for a, b in pairs
        ]

    request, service = pb.CorrelateRequest(pairs=25), SimilarityService(store, Cache())
    analysis = finish(correlate(store.open("d"), request, service, one_less_jaccard))
    assert (len(analysis.pairs), len(analysis.correlations)) == (25, 55)
    for pair in analysis.pairs:
        for measure, value in zip(analysis.measures, pair.similarities, strict=False):
            assert value == pytest.approx(
                dict(reference.neighbours(ROWS, pair.a, 99, *measure.split()))[pair.b]
            )
    found = {(c.a, c.b): c.spearman for c in analysis.correlations}
    assert found["jaccard projection", "dice projection"] == pytest.approx(1)
    assert found["jaccard projection", "web distance"] == pytest.approx(-1)
