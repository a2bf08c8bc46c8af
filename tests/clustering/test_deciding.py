"""Importing decisions about promoted senses."""

import pytest

from tagsense.clustering.deciding import restore
from tagsense.core.errors import FailedPreconditionError, InvalidArgumentError
from tagsense.v1 import curation_pb2 as pb


def promotion(into, label="snake"):
    return pb.Decision(action=pb.ACTION_PROMOTE, tag="python", into=into, label=label)


def merge(sense, into):
    return pb.Decision(action=pb.ACTION_MERGE, tag="python", sense=sense, into=into)


EXPORTED = [
    promotion("python#1000001"),
    promotion("python#1000002", "monty"),
    merge("python#1000001", "python#1000002"),
    merge("python#1", "python#1000001"),
]


def ids(decisions):
    return [(decision.sense, decision.into) for decision in decisions]


def test_a_copy_gets_the_same_ids():
    assert ids(restore(pb.DecisionLog(), EXPORTED)) == ids(EXPORTED)


def test_an_undone_promotions_id_is_not_given_again():
    log = pb.DecisionLog(last_promoted=1_000_001)
    assert ids(restore(log, EXPORTED)) == [
        ("", "python#1000003"),
        ("", "python#1000002"),
        ("python#1000003", "python#1000002"),
        ("python#1", "python#1000003"),
    ]
    assert not restore(log, EXPORTED)


def test_the_id_of_another_promoted_sense_is_refused():
    restore(log := pb.DecisionLog(), [promotion("python#1000001", "monty")])
    with pytest.raises(FailedPreconditionError, match="another promoted sense"):
        restore(log, EXPORTED)


@pytest.mark.parametrize(
    "into", ["python#1", "java#1000001", "python#01000001", f"python#{2**31 - 1}"]
)
def test_an_id_that_could_clash_or_overflow_is_refused(into):
    with pytest.raises(InvalidArgumentError, match="not a promoted sense's id"):
        restore(pb.DecisionLog(), [promotion(into)])
