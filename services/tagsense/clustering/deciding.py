"""Checks an operator's decision, and puts it in the form that is stored."""

import re
from collections import defaultdict
from functools import cache
from itertools import count

import numpy as np

from tagsense.core import limits
from tagsense.core.choices import name_of
from tagsense.core.decisions import ABOUT_SENSES, FIRST_PROMOTED, TagDraft, promoted_number
from tagsense.core.editing import correct
from tagsense.core.errors import FailedPreconditionError, InvalidArgumentError, NotFoundError
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.senses import sense_id
from tagsense.core.text import normalise_tag
from tagsense.core.version import USAGE, Version
from tagsense.v1 import curation_pb2 as pb
from tagsense.v1.common_pb2 import Sense

_ANCHORS = 200
_MOST_ALIASES = 100


def decide(version: Version, log: pb.DecisionLog, asked: pb.Decision) -> pb.Decision:
    """Adds `asked` to the log if it applies after those that are there."""
    folksonomy = version.folksonomy
    tag = folksonomy.tag_id(asked.tag)
    decision = _tidied(asked)
    decision.tag = folksonomy.tags[tag]
    decision.made_at.GetCurrentTime()
    if decision.action in ABOUT_SENSES:
        draft = TagDraft(folksonomy, version.build(USAGE), tag, log.decisions)
        senses = correct(draft).build.messages(folksonomy, tag) if draft.senses else []
        if decision.action == pb.ACTION_PROMOTE:
            _anchor(folksonomy, draft, senses, decision)
            decision.into = sense_id(decision.tag, max(log.last_promoted, FIRST_PROMOTED) + 1)
        else:
            decision.sense = _named(senses, decision.sense, "sense").id
        if decision.action == pb.ACTION_MERGE:
            decision.into = _named(senses, decision.into, "sense").id
        draft.apply(decision)
    else:
        decision.aliases[:] = sorted(
            {folksonomy.tags[folksonomy.tag_id(a)] for a in decision.aliases} - {decision.tag}
        )
        if not decision.aliases:
            raise InvalidArgumentError("Name at least one other tag.")
    return _append(log, decision)


def restore(log: pb.DecisionLog, exported: list[pb.Decision]) -> list[pb.Decision]:
    """Adds those that the log lacks. A promotion whose id may have been used gets a new one."""
    decisions = [_tidied(decision) for decision in exported]
    promotions = [decision for decision in decisions if decision.action == pb.ACTION_PROMOTE]
    for decision in promotions:
        _check_promoted_id(decision)
    given = log.last_promoted
    fresh = count(max([given, *map(promoted_number, promotions)]) + 1)
    stored = {_essence(decision): decision for decision in log.decisions}
    taken = {decision.into for decision in log.decisions if decision.action == pb.ACTION_PROMOTE}
    ids_here: dict[str, str] = {}
    added = []
    for decision in decisions:
        if decision.action == pb.ACTION_PROMOTE:
            asked = decision.into
            if same := stored.get(_essence(decision)):
                decision.into = same.into
            elif asked in taken:
                raise FailedPreconditionError(f"{asked} is another promoted sense here.")
            elif promoted_number(decision) <= given:
                decision.into = sense_id(decision.tag, next(fresh))
            ids_here[asked] = decision.into
            taken.add(decision.into)
        else:
            decision.sense = ids_here.get(decision.sense, decision.sense)
            decision.into = ids_here.get(decision.into, decision.into)
        if (essence := _essence(decision)) not in stored:
            stored[essence] = decision
            added.append(_append(log, decision))
    return added


def with_problems(version: Version, decisions: list[pb.Decision]) -> list[pb.Decision]:
    """Copies that say why they do not apply to this version, if they do not."""
    folksonomy, build = version.folksonomy, version.find_build(USAGE)
    by_tag = defaultdict(list)
    for decision in version.log.decisions:
        by_tag[decision.tag].append(decision)

    @cache
    def problems(name: str) -> dict[int, str]:
        if build is None:
            problem = "This version has no usage build yet."
        elif (tag := folksonomy.tags.find(name)) is None:
            problem = f"The dataset no longer has the tag {name!r}."
        else:
            return TagDraft(folksonomy, build, tag, by_tag[name]).problems
        return {decision.id: problem for decision in by_tag[name]}

    copies = [pb.Decision.FromString(decision.SerializeToString()) for decision in decisions]
    for decision in copies:
        decision.problem = problems(decision.tag).get(decision.id, "")
    return copies


def _append(log: pb.DecisionLog, decision: pb.Decision) -> pb.Decision:
    limits.check("The number of decisions", len(log.decisions) + 1, limits.DECISIONS)
    decision.id = log.last_id = log.last_id + 1
    if decision.action == pb.ACTION_PROMOTE:
        log.last_promoted = max(log.last_promoted, promoted_number(decision))
    log.decisions.append(decision)
    return decision


def _check_promoted_id(decision: pb.Decision) -> None:
    # Nine digits leave room for later promotions within 32 bits.
    shaped = re.fullmatch(re.escape(sense_id(decision.tag, "")) + "[1-9][0-9]{0,8}", decision.into)
    if not shaped or promoted_number(decision) <= FIRST_PROMOTED:
        raise InvalidArgumentError(f"{decision.into[:80]!r} is not a promoted sense's id.")


def _essence(decision: pb.Decision) -> bytes:
    """What a decision has in common with its copies in other logs."""
    copy = _tidied(decision)
    if copy.action == pb.ACTION_PROMOTE:
        copy.ClearField("into")
    return copy.SerializeToString()


def _tidied(asked: pb.Decision) -> pb.Decision:
    name_of(pb.Action, asked.action)  # refuses an unknown one
    limits.check("The length of the label", len(asked.label), limits.TAG_LENGTH)
    limits.check("The number of aliases", len(asked.aliases), _MOST_ALIASES)
    limits.check("The number of anchors", len(asked.anchors), _ANCHORS)
    decision = pb.Decision()
    decision.CopyFrom(asked)
    decision.id, decision.problem, decision.tag = 0, "", normalise_tag(asked.tag)
    decision.label, decision.item = " ".join(asked.label.split()), asked.item.strip()
    if not decision.tag:
        raise InvalidArgumentError("A decision must name its tag.")
    if decision.action == pb.ACTION_RENAME and not decision.label:
        raise InvalidArgumentError("The new label cannot be empty.")
    return decision


def _named(groups: list[Sense], name: str, kind: str) -> Sense:
    for key in (lambda group: group.id, lambda group: normalise_tag(group.label)):
        for group in groups:
            if key(group) == normalise_tag(name):
                return group
    known = ", ".join(group.label for group in groups) or "none"
    raise NotFoundError(f"The tag has no {kind} {name[:80]!r}. Its {kind}s are: {known}.")


def _anchor(
    folksonomy: Folksonomy, draft: TagDraft, senses: list[Sense], decision: pb.Decision
) -> None:
    """A context has no lasting id, so it is remembered by its items."""
    contexts = [context for sense in senses for context in sense.contexts]
    context = _named(contexts, decision.sense, "context")
    placed = draft.found.item_contexts(folksonomy, draft.tag, draft.items)[1]
    labels = np.append(draft.usage.contexts.table.labels, -1)[placed]
    items = draft.items[labels == folksonomy.tags.find(context.label)]
    decision.sense, decision.label = context.label, decision.label or context.label
    decision.anchors[:] = folksonomy.items.take(items[:: len(items) // _ANCHORS + 1])
