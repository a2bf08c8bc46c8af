"""One sense of the tag being explored."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.reactive import reactive

from tagsense.tui.styling import Linked, bar, link, plain, sense_colour, sense_name
from tagsense.tui.wording import counted, percent, tag_list

if TYPE_CHECKING:
    from tagsense.tui.app import TagsenseApp
    from tagsense.v1.common_pb2 import Sense, WeightedTag
    from tagsense.v1.contextualisation_pb2 import Match


class SenseCard(Linked, can_focus=True):
    DEFAULT_CSS = """
    SenseCard { height: auto; margin-bottom: 1; padding-left: 1; border-left: blank; }
    SenseCard:focus { border-left: outer $primary; }
    SenseCard.-dimmed { text-opacity: 55%; }
    SenseCard.-dimmed:focus { text-opacity: 100%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "step(1)", "Pick tag", key_display="←→"),
        Binding("left", "step(-1)", show=False),
        Binding("enter", "follow", "Follow"),
        Binding("down", "screen.step_sense(1)", show=False),
        Binding("up", "screen.step_sense(-1)", show=False),
    ]

    app: TagsenseApp
    picked = reactive(0)

    def __init__(self, sense: Sense, position: int, match: Match | None, dimmed: bool) -> None:
        super().__init__()
        self._shown: list[str] = []
        self.show(sense, position, match, dimmed)

    def show(self, sense: Sense, position: int, match: Match | None, dimmed: bool) -> None:
        self._sense, self._position, self._match = sense, position, match
        self.picked, self.display = 0, True
        self.set_class(dimmed, "-dimmed")
        self.update()

    def render(self) -> Content:
        sense, colour, roomy = self._sense, sense_colour(self._position), self.app.size.height >= 35
        width = self.size.width or 40
        self._shown = []
        lines = [
            Content.assemble(
                sense_name(self._position, sense.label),
                "  ",
                bar(sense.share, max(width // 6, 4), colour),  # one scale, so that bars compare
                (f" {percent(sense.share)}", "bold"),
                (f" · {counted(sense.items, 'item')}", "$text-muted"),
            )
        ]
        if self._match:
            because = f", from {tag_list(self._match.evidence, 3)}" * bool(self._match.evidence)
            lines.append(
                plain(
                    f"✓ Meant by the profile: {percent(self._match.confidence)}{because}",
                    "bold $text-success",
                )
            )
        lines.append(self._cloud(sense.tags[: 24 if roomy else 10], colour))
        contexts = sense.contexts[: 8 if roomy else 3]
        column = max((plain(context.label).cell_length for context in contexts), default=0)
        for context in contexts:
            label = self._tag(context.label, colour)
            head = Content.assemble(
                ("└ " if context is contexts[-1] else "├ ", "$text-disabled"),
                label.pad_right(column - label.cell_length),
                (f" {percent(context.share):>4}  ", "$text-muted"),
            )
            others = [member.tag for member in context.tags if member.tag != context.label]
            lines.append(self._as_many_as_fit(head, others, width))
        titles = [item.title or item.id for item in sense.examples[: 3 if roomy else 1]]
        if titles and not any(item.title for item in sense.examples):  # a bare id earns no line
            titles = [", ".join(f"item {item.id}" for item in sense.examples[:3])]
        lines += [
            plain(f"e.g. {title}", "italic $text-muted").truncate(width, ellipsis=True)
            for title in titles
        ]
        return Content("\n").join(line for line in lines if line)

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()

    def action_step(self, by: int) -> None:
        self.picked = (self.picked + by) % max(len(self._shown), 1)

    def action_follow(self) -> None:
        if self.picked < len(self._shown):
            self.app.action_explore(self._shown[self.picked])

    def _cloud(self, tags: Sequence[WeightedTag], colour: str) -> Content:
        """Heavier tags come first, and are bolder."""
        styles = [(0.6, f"bold {colour}"), (0.3, colour), (0, "$text-muted")]
        return Content("  ").join(
            self._tag(
                tag.tag,
                next(style for least, style in styles if tag.weight >= least * tags[0].weight),
            )
            for tag in tags
        )

    def _as_many_as_fit(self, line: Content, tags: list[str], width: int) -> Content:
        for tag in tags:
            if line.cell_length + plain(tag).cell_length + 1 > width:
                break
            line = Content.assemble(line, self._tag(tag, "$text-muted"), " ")
        return line

    def _tag(self, tag: str, style: str) -> Content:
        picked = self.has_focus and self.picked == len(self._shown)
        self._shown.append(tag)
        return link(tag, f"app.explore({tag!r})", style + " reverse" * picked)
