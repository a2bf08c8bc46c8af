"""Removing a dataset, and forgetting a user or an item. Each asks first."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.content import Content

from tagsense.tui.dialog import ConfirmDialog, PickDialog
from tagsense.tui.styling import plain
from tagsense.tui.wording import counted

if TYPE_CHECKING:
    from tagsense.client import Client
    from tagsense.tui.app import TagsenseApp
    from tagsense.v1.catalog_pb2 import RemoveDatasetResponse, StageDatasetResponse


def remove(app: TagsenseApp, dataset: str, successor: str) -> None:
    """`successor` becomes current, if `dataset` was."""

    def removed(reply: RemoveDatasetResponse) -> str:
        _warn(app, reply.notes)
        if app.choices.dataset == dataset:
            app.choose(dataset=successor)
        return f"Removed {dataset}."

    def start() -> None:
        app.jobs.change(f"Removing {dataset}", lambda client: client.remove(dataset), removed)

    question = Content.assemble("Delete ", plain(dataset, "bold"), " and its builds for good?")
    app.push_screen(ConfirmDialog("Remove a dataset", question, start))


def forget(app: TagsenseApp) -> None:
    """Asks whether a user or an item of the current dataset, then which, then whether for good."""
    app.push_screen(
        PickDialog(
            "Forget",
            f"Delete from every version of {app.choices.dataset}:",
            {"user": "A user…", "item": "An item…"},
            lambda kind: app.find(kind, partial(_confirm_forgetting, app, kind)),
        )
    )


def _confirm_forgetting(app: TagsenseApp, kind: str, name: str) -> None:
    dataset = app.choices.dataset
    doing = f"Forgetting {kind} {name}"
    user, item = (name, None) if kind == "user" else (None, name)

    def call(client: Client) -> StageDatasetResponse:
        report = app.jobs.reporter(doing)
        return client.forget(dataset=dataset, user=user, item=item, on_progress=report)

    def forgotten(reply: StageDatasetResponse) -> str:
        _warn(app, reply.notes)
        if (app.choices.profile_kind, app.choices.profile) == (kind, name):
            app.use_profile("profile", "")
        return f"Forgot {counted(reply.forgotten.assignments, 'assignment')}."

    what = "their assignments, likes and friendships" if user else "its assignments"
    question = Content.assemble(
        f"Delete {kind} ",
        plain(name, "bold"),
        f" from {dataset} for good, with {what}? Earlier versions go too, and so do the "
        "decisions that name what is gone.",
    )
    app.push_screen(
        ConfirmDialog("Forget", question, lambda: app.jobs.change(doing, call, forgotten))
    )


def _warn(app: TagsenseApp, notes: Sequence[str]) -> None:
    for note in notes:
        app.tell(note, "warning")
