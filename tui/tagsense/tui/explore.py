"""A tag's senses beside its graph."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tagsense.core.errors import FailedPreconditionError
from tagsense.tui.graph import GraphView
from tagsense.tui.page import Page
from tagsense.tui.sense_card import SenseCard
from tagsense.tui.session import Choices
from tagsense.tui.styling import Linked, link, plain
from tagsense.tui.wording import counted

if TYPE_CHECKING:
    from tagsense.client import Client
    from tagsense.v1.clustering_pb2 import GetGraphResponse, GetSensesResponse
    from tagsense.v1.common_pb2 import Sense
    from tagsense.v1.contextualisation_pb2 import Match, ResolveResponse

    _Card = tuple[Sense, int, Match | None, bool]

# A sense with at least this part of the best one's confidence counts as matching the profile.
_MATCHING = 0.5
_TRAIL = 4


class _Found(NamedTuple):
    senses: GetSensesResponse
    graph: GetGraphResponse
    resolved: ResolveResponse | None


class ExplorePage(Page):
    HELP = """
    Each **sense** has a colour and a shape, its share of the tag's items, its tags by weight, its
    contexts, and example items. The graph shows the same tags, joined where they go together.

    Follow any tag by clicking it, or with the arrows and Enter. With a profile, the senses that it
    means come first and the rest are dimmed.

    Press `v` to review the tag's items, and to correct its senses.
    """
    DEFAULT_CSS = """
    ExplorePage #trail { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    ExplorePage #senses { width: 6fr; padding: 0 1 0 0; }
    ExplorePage GraphView { width: 5fr; height: 100%; }
    ExplorePage.-wide GraphView { width: 7fr; }
    ExplorePage.-graph-only #senses { display: none; }
    ExplorePage #notes { padding: 0 0 1 2; color: $text-muted; }
    """
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,backspace", "travel(-1)", "Back", id="back", key_display="esc"),
        Binding("f", "travel(1)", "Forward", id="forward"),
        Binding("g", "toggle_graph", "Big graph", id="graph"),
        Binding("v", "review", "Review", id="review"),
        Binding("b", "build", "Build", id="build"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._history: list[str] = []
        self._place = -1
        self._needs_build = False

    def body(self) -> ComposeResult:
        yield Linked(id="trail")
        with Horizontal():
            with VerticalScroll(id="senses", classes="pane", can_focus=False):
                yield Static("Loading…", id="notes")
            yield GraphView(classes="pane")

    def load(self) -> None:
        choices, tag = self.choices, self.app.tag
        self.ask(
            "tag",
            lambda client: _find(client, choices, tag or first_tag(client, choices)),
            self._show,
        )

    def clear(self) -> None:
        self._history, self._place = [], -1
        self.query_one("#trail", Static).update()
        self._fill("", ["Loading…"])
        self.query_one(GraphView).clear()

    def on_failure(self, topic: str, error: Exception) -> None:
        self._needs_build = isinstance(error, FailedPreconditionError)
        self._fill("", ["Press b to build its senses."] * self._needs_build)
        self.query_one(GraphView).clear()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "travel":
            return 0 <= self._place + int(str(parameters[0])) < len(self._history)
        return self._needs_build if action == "build" else super().check_action(action, parameters)

    def action_travel(self, by: int) -> None:
        self._place += by
        self.app.action_explore(self._history[self._place])

    def action_step_sense(self, by: int) -> None:
        (self.focus_next if by > 0 else self.focus_previous)(SenseCard)

    def action_toggle_graph(self) -> None:
        self.toggle_class("-graph-only")
        self.focus_next(GraphView if self.has_class("-graph-only") else SenseCard)

    def action_review(self) -> None:
        from tagsense.tui.review import ReviewPage  # the first screen loads no other

        if self.is_active and self.app.tag:
            self.app.push_screen(ReviewPage(self.app.tag))

    def action_build(self) -> None:
        self.app.jobs.build(self.choices.dataset)

    def _show(self, found: _Found) -> None:
        senses, resolved = found.senses.senses, found.resolved
        self.app.tag, self._needs_build = found.senses.tag, False
        self._remember(found.senses.tag)
        matches = {}
        if resolved and not resolved.no_evidence and len(senses) > 1:
            least = _MATCHING * resolved.matches[0].confidence
            matches = {m.sense.id: m for m in resolved.matches if m.score and m.confidence >= least}
        ids = [sense.id for sense in senses]
        dimmed = [other for other in ids if matches and other not in matches]
        order = [ids.index(other) for other in matches or ids] + [
            ids.index(other) for other in dimmed
        ]
        cards = self._fill(
            f"{found.senses.tag} · {counted(len(senses), 'sense')}",
            _notes(found),
            [(senses[p], p, matches.get(ids[p]), ids[p] in dimmed) for p in order],
        )
        graph = self.query_one(GraphView)
        graph.border_title = "Graph"
        graph.show(found.graph, ids, dimmed)
        if cards and not graph.has_focus:
            cards[0].focus(scroll_visible=False)

    def _fill(self, title: str, notes: list[str], senses: Sequence[_Card] = ()) -> list[SenseCard]:
        """Cards are used again, as mounting one restyles and lays out the screen."""
        pane, note = self.query_one("#senses"), self.query_one("#notes", Static)
        note.update(Content("\n").join(map(plain, notes)))
        note.display = bool(notes)
        cards = list(pane.query(SenseCard))
        for card, sense in zip(cards, senses, strict=False):
            card.show(*sense)
        for card in cards[len(senses) :]:
            card.display = False
            card.blur()
        if added := [SenseCard(*sense) for sense in senses[len(cards) :]]:
            pane.mount_all(added)
        pane.scroll_home(animate=False, immediate=True)
        pane.border_title = plain(title, "bold")
        self.refresh_bindings()
        return [*cards, *added][: len(senses)]

    def _remember(self, tag: str) -> None:
        if self._history[self._place : self._place + 1] != [tag]:
            self._history[self._place + 1 :] = [tag]
            self._place += 1
        steps = range(max(self._place - _TRAIL, 0), self._place)
        trail = [
            link(self._history[p], f"screen.travel({p - self._place})", "$text-muted")
            for p in steps
        ]
        hint = "   Press / to find a tag, or p to see it as someone does." * (
            len(self._history) == 1
        )
        crumbs = Content.styled(" › ", "$text-disabled").join([*trail, plain(tag, "bold")])
        self.query_one("#trail", Static).update(Content.assemble(crumbs, (hint, "$text-accent")))


def first_tag(client: Client, choices: Choices) -> str:
    """Something worth seeing at once: the demo's `sf`, the clearest split, or the most used tag."""
    dataset = choices.dataset
    if dataset == "demo" and "sf" in [
        c.name for c in client.complete("sf", dataset=dataset).completions
    ]:
        return "sf"
    try:
        return client.ambiguous(dataset=dataset, limit=1).tags[0].tag
    except (FailedPreconditionError, IndexError):
        return client.complete("", dataset=dataset, limit=1).completions[0].name


def _find(client: Client, choices: Choices, tag: str) -> _Found:
    options = choices.method_options()
    resolved = client.resolve(tag, **choices.profile_options()) if choices.profile else None
    return _Found(client.senses(tag, **options), client.graph(tag, **options), resolved)


def _notes(found: _Found) -> list[str]:
    senses, resolved = found.senses, found.resolved
    notes = {
        "It has no senses: there is too little to learn from.": not senses.senses,
        "It is vague: it goes with many unrelated things.": senses.vague,
        "The profile says nothing about this tag.": resolved
        and resolved.no_evidence
        and senses.senses,
    }
    if resolved and resolved.unknown_tags:
        notes[f"Not in this dataset: {', '.join(resolved.unknown_tags)}."] = True
    return [note for note, applies in notes.items() if applies]
