"""Every tag of a profile, with the sense that it has there."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from tagsense.tui.listing import LOADING, Column, Listing, gauge
from tagsense.tui.page import Page
from tagsense.tui.path_dialog import PathDialog
from tagsense.tui.profile_editor import WEIGHTINGS, ProfileEditor
from tagsense.tui.session import Choices
from tagsense.tui.styling import SenseStyles, link, plain
from tagsense.tui.wording import counted, percent, tag_list
from tagsense.v1.contextualisation_pb2 import ContextualiseResponse, ResolvedTag

if TYPE_CHECKING:
    from tagsense.client import Client

_EXAMPLE_TAGS = 1000  # at most, as the largest profile of a large site takes many seconds


class ContextualisePage(Page):
    HELP = """
    A **profile** is a user's tags, an item's, or some that you type or load. Each tag is given the
    sense that the *rest* of the profile points to. Tags with several senses come first.

    Type `books=0.3, sci-fi=0.7`; a tag with no weight has 1. A file holds the same, or one tag a
    line. Esc leaves the field. Explore follows the same profile.

    The **weighting** `tf` takes counts as they are, `tfidf` favours rare tags, and `bm25` also
    damps repeats. Press Enter, or click the chosen row, to explore its tag.
    """
    DEFAULT_CSS = """
    ContextualisePage #why { display: none; width: 25%; min-width: 38; }
    ContextualisePage.-wide #why { display: block; }
    ContextualisePage #why Static { link-style: none; }
    """
    AUTO_FOCUS = "#tags"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "explore", "Explore tag", id="explore_row"),
        Binding("e", "edit", "Type tags", id="type_profile"),
        Binding("u", "pick('user')", "User", id="user_profile"),
        Binding("i", "pick('item')", "Item", id="item_profile"),
        Binding("o", "open", "Open a profile's file", show=False, id="open_profile"),
        Binding("w", "weigh", "Next weighting", show=False, id="weighting"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._editor = ProfileEditor(self)
        self._tags = Listing(_COLUMNS, id="tags")
        self._why = Static()
        self._shown = Choices()  # with the example in place of no profile

    def body(self) -> ComposeResult:
        yield self._editor
        with Horizontal():
            yield self._tags
            yield VerticalScroll(self._why, id="why", classes="pane", can_focus=False)

    def load(self) -> None:
        choices = self.choices
        self._editor.follow()
        self.ask("tags", lambda client: _find(client, choices), lambda found: self._show(*found))

    def clear(self, saying: str = LOADING) -> None:
        self._tags.clear(saying)
        self._tags.border_title = None
        self._editor.say("")
        self._explain()

    def on_failure(self, topic: str, error: Exception) -> None:
        if topic == "tags":
            self.clear("")

    def action_edit(self) -> None:
        self.query_one(Input).focus()

    def action_pick(self, kind: str) -> None:
        self._tags.focus()
        self.app.action_find_profile(kind)

    def action_open(self) -> None:
        about = "One tag a line, or text such as books=0.3, sci-fi=0.7."
        self.app.push_screen(PathDialog("Open a profile", about, self._editor.read))

    def action_weigh(self, weighting: str = "") -> None:
        following = (WEIGHTINGS.index(self.choices.weighting) + 1) % len(WEIGHTINGS)
        self.app.choose(weighting=weighting or WEIGHTINGS[following])

    @on(Listing.Opened)
    def action_explore(self) -> None:
        if row := self._tags.current:
            self.app.action_explore(row.tag)

    def _show(self, choices: Choices, reply: ContextualiseResponse) -> None:
        rows = sorted(reply.tags, key=lambda row: not _is_ambiguous(row))
        # The cursor stays on its tag while the same profile is weighed or resolved another way.
        same = self._shown.profile_summary() == choices.profile_summary()
        was = self._tags.current if same else None
        cursor = next((place for place, row in enumerate(rows) if was and row.tag == was.tag), 0)
        self._shown = choices
        self._tags.show(rows, cursor, empty="None of these tags is in the dataset.")
        whose = "Typed" if choices.profile_kind == "profile" else choices.profile_summary()
        whose = whose[0].upper() + whose[1:40] + "…" * (len(whose) > 40)
        ambiguous = sum(map(_is_ambiguous, rows))
        self._tags.border_title = plain(
            f"{whose} · {counted(len(rows), 'tag')}, {ambiguous:,} ambiguous", "bold"
        )
        if reply.unknown_tags:
            self._editor.say(f"Not in this dataset: {', '.join(reply.unknown_tags[:50])}.")
        elif not self.choices.profile:
            self._editor.say(f"No profile yet, so here is a large {choices.profile_kind}'s.")
        else:
            self._editor.say("Explore follows this profile too.")
        self._explain()

    @on(Listing.Moved)
    def _explain(self) -> None:
        row, choices = self._tags.current, self._shown

        def show(text: Content) -> None:
            self._why.update(text)
            self.query_one("#why").border_title = plain(
                f"Senses of {row.tag}" if row else "", "bold"
            )

        if row:
            self.ask("why", lambda client: _ranking(client, choices, row.tag), show)
        else:
            self.drop("why")
            show(Content())


def _find(client: Client, choices: Choices) -> tuple[Choices, ContextualiseResponse]:
    """With no profile, a large user or item stands in."""
    for kind in () if choices.profile else ("user", "item"):
        if found := client.complete("", dataset=choices.dataset, kind=kind, limit=100).completions:
            example = next((each for each in found if each.size <= _EXAMPLE_TAGS), found[-1])
            choices = replace(choices, profile_kind=kind, profile=example.name)
            break
    return choices, client.contextualise(**choices.profile_options())


def _ranking(client: Client, choices: Choices, tag: str) -> Content:
    """The chosen sense and those that it beat, in the colours that Explore gives them."""
    styles = SenseStyles(client.senses(tag, **choices.method_options()).senses)
    lines: list[Content | str] = []
    for match in client.resolve(tag, **choices.profile_options()).matches:
        lines += [
            styles.name(match.sense.id, match.sense.label),
            gauge(match.confidence, 30, styles.colour(match.sense.id)),
            Content.styled(" · ", "$text-disabled").join(
                link(t.tag, f"app.explore({t.tag!r})", "$text-muted") for t in match.sense.tags[:8]
            ),
        ]
        if match.evidence:
            parts = ", ".join(f"{t.tag} {percent(t.weight)}" for t in match.evidence)
            lines.append(plain(f"From {parts}"))
        lines.append("")
    return Content("\n").join(lines) or plain("Too little used to have any.", "$text-muted")


def _is_ambiguous(row: ResolvedTag) -> bool:
    return row.contextualised != row.tag


def _sense(row: ResolvedTag, _: int) -> Content:
    if _is_ambiguous(row):
        return plain(row.sense, "bold $text-primary")
    return plain("(only one)" if row.sense else "(none)", "$text-muted")


def _evidence(row: ResolvedTag, _: int) -> Content:
    if row.no_evidence and _is_ambiguous(row):
        return plain("no evidence", "italic $text-muted")
    return plain(tag_list(row.evidence) * _is_ambiguous(row))


_COLUMNS: list[Column[ResolvedTag]] = [
    Column("Tag", lambda row, _: plain(row.tag, "bold" * _is_ambiguous(row)), 12, grow=1),
    Column("Weight", lambda row, _: plain(f"{row.weight:.4g}"), 6, right=True, needs=100),
    Column("Sense", _sense, 12, grow=1),
    Column("Context", lambda row, _: plain(row.context), 11, grow=1),
    Column(
        "Confidence",
        lambda row, width: gauge(row.confidence, width) if _is_ambiguous(row) else Content(),
        10,
    ),
    Column("Decided by", _evidence, 16, grow=4),
]
