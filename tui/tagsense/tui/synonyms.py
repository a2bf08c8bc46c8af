"""Groups of tags that seem to mean the same."""

from pathlib import Path
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.content import Content

from tagsense.client.synonyms import reason_of, write_aliases
from tagsense.tui.deciding import Decider
from tagsense.tui.list_page import ListPage
from tagsense.tui.listing import Column, Listing, count_column
from tagsense.tui.path_dialog import PathDialog
from tagsense.tui.styling import plain
from tagsense.tui.wording import counted
from tagsense.v1.similarity_pb2 import ListSynonymsResponse, SynonymGroup


class SynonymsPage(ListPage[SynonymGroup]):
    HELP = """
    Each row suggests other names for a tag: a **variant** of its spelling, an **abbreviation**, or
    a tag with the same **usage**. The last kind is the least sure.

    Press `a` to **accept** a group, so that a search for any of its tags covers all; `n` to
    **reject** it, so that it is not suggested again; and `u` to undo either.

    Press Enter to explore the tag. Press `x` to export every group as a CSV, which you can edit
    and give to `tagsense import --aliases`.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "explore", "Explore tag", show=False, id="explore_row"),
        Binding("a", "judge(True)", "Accept", id="accept"),
        Binding("n", "judge(False)", "Reject", id="reject"),
        Binding("u", "undo", "Undo", id="undo"),
        Binding("x", "export", "Export", id="export"),
    ]

    def __init__(self) -> None:
        super().__init__("Suggested synonyms, best first", _COLUMNS)
        self._decider = Decider(self.app)

    def load(self) -> None:
        dataset = self.choices.dataset
        self.ask("groups", lambda client: client.synonyms(dataset=dataset), self._show)

    @on(Listing.Opened)
    def action_explore(self) -> None:
        if group := self.listing.current:
            self.app.action_explore(group.tag)

    def action_judge(self, accept: bool) -> None:
        if (group := self.listing.current) and not (accept and group.accepted):
            aliases = [member.tag for member in group.members]
            self._decider.decide(
                lambda client, dataset: (client.accept if accept else client.reject)(
                    group.tag, aliases, dataset=dataset
                )
            )

    def action_undo(self) -> None:
        self._decider.undo_last()

    def action_export(self) -> None:
        if self.listing.rows:
            about = "A CSV with a row for each alias, to edit and give to import --aliases."
            self.app.push_screen(
                PathDialog("Export the synonyms", about, self._export, saving="aliases.csv")
            )

    def _export(self, path: Path) -> None:
        groups = self.listing.rows
        self.app.jobs.export(path, "row", lambda _: write_aliases(groups, path))

    def _show(self, reply: ListSynonymsResponse) -> None:
        groups = self.listing
        groups.show(reply.groups, groups.cursor, empty="There are no synonyms to suggest.")
        groups.border_subtitle = counted(reply.total, "group")


def _members(group: SynonymGroup, _: int) -> Content:
    return Content(", ").join(
        Content.assemble(plain(m.tag), plain(f" {m.uses:,} {reason_of(m)}", "$text-muted"))
        for m in group.members
    )


_COLUMNS: list[Column[SynonymGroup]] = [
    Column("Tag", lambda group, _: plain(group.tag, "bold"), 16, grow=1),
    count_column("Uses", lambda group: group.uses),
    Column("Score", lambda group, _: plain(f"{group.score:.2f}"), 5, right=True),
    Column("Accepted", lambda group, _: plain("✓ yes" * group.accepted, "$text-success"), 8),
    Column("Other names", _members, 24, grow=6),
]
