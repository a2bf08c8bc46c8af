"""Decisions and changes in words, for the command line and the TUI."""

from collections.abc import Sequence

from tagsense.tui.wording import counted
from tagsense.v1 import curation_pb2 as pb


def sentence(d: pb.Decision) -> str:
    aliases = ", ".join(d.aliases)
    synonyms = "a synonym" if len(d.aliases) == 1 else "synonyms"
    return {
        pb.ACTION_RENAME: f'Rename {d.sense} to "{d.label}".',
        pb.ACTION_MERGE: f"Merge {d.sense} into {d.into}.",
        pb.ACTION_PROMOTE: f'Promote the context {d.sense} to {d.into}, "{d.label}".',
        pb.ACTION_PIN: f"Pin {d.item} to {d.sense}.",
        pb.ACTION_ACCEPT: f"Accept {aliases} as {synonyms} of {d.tag}.",
        pb.ACTION_REJECT: f"Reject {aliases} as {synonyms} of {d.tag}.",
    }.get(d.action, f"An unknown kind of decision about {d.tag}.")


def imported(added: Sequence[pb.Decision]) -> str:
    text, idle = (
        f"Imported {counted(len(added), 'new decision')}",
        sum(bool(d.problem) for d in added),
    )
    return f"{text}, of which {idle:,} cannot be applied here." if idle else f"{text}."


def what_happened(change: pb.Change) -> str:
    other = f"{change.other_label} ({change.other_id})"
    return {
        pb.CHANGE_KIND_APPEARED: "appeared",
        pb.CHANGE_KIND_SPLIT: f"split from {other}",
        pb.CHANGE_KIND_MERGED: f"merged into {other}",
        pb.CHANGE_KIND_VANISHED: "vanished",
    }.get(change.kind, "changed")


def diff_summary(reply: pb.DiffResponse) -> str:
    kept = f"Over all tags, {reply.kept:.1%} of assignments kept their id."
    return f"{counted(reply.total, 'change')}. {kept}"
