import pytest

from tagsense.contextualisation.published import merged
from tagsense.v1.common_pb2 import Sense


def senses(*groups):
    return [
        Sense(
            label=tags[0],
            share=1 / len(groups),
            tags=[{"tag": t, "weight": 1 / len(tags)} for t in tags],
        )
        for tags in groups
    ]


@pytest.mark.parametrize(
    ("alpha", "expected"),
    [(0.6, ["abc", "bcd", "ade", "xy"]), (0.5, ["abcd", "ade", "xy"]), (0.4, ["abcde", "xy"])],
)
def test_merging_goes_on_while_any_two_overlap_enough(alpha, expected):
    found = merged(senses("abc", "bcd", "ade", "xy"), alpha)
    assert ["".join(sorted(member.tag for member in sense.tags)) for sense in found] == expected
    assert sum(sense.share for sense in found) == pytest.approx(1)
