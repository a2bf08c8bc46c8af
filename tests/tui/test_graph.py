import asyncio
import subprocess
import sys
from itertools import combinations

import pytest
from rich.cells import cell_len
from textual.app import App

from tagsense.tui.graph import GraphView
from tagsense.tui.graph_layout import Label, lay_out
from tagsense.tui.styling import DARK, sense_colour
from tagsense.v1.clustering_pb2 import Edge, GetGraphResponse, Node

AWKWARD = ["日本語", "[b]it's[/]", "🍎pie", "a\x1b[2J"]
GRAPH = GetGraphResponse(
    tag="apple",
    nodes=[
        Node(tag="apple"),
        *(Node(tag=tag, sense_id="odd", weight=1) for tag in AWKWARD),
        Node(tag="mac", sense_id="firm", weight=2),
        Node(tag="ipod", sense_id="firm", weight=1),
        Node(tag="long" * 40, sense_id="firm", weight=0.5),
    ],
    edges=[Edge(source="mac", target="ipod", weight=1)],
)


def made_up(senses, each):
    labels = [Label(f"{s}.{n}", 5 + (s + 3 * n) % 9, s) for n in range(each) for s in range(senses)]
    edges = {(f"{s}.{n // 2}", f"{s}.{n}"): 1 / n for n in range(1, each) for s in range(senses)}
    return [Label("centre", 8), *labels], edges


@pytest.mark.parametrize("size", [(0, 0), (9, 2), (26, 13), (60, 25), (106, 41)])
@pytest.mark.parametrize("shape", [(1, 12), (2, 12), (8, 12), (10, 9)])
def test_nothing_overlaps_or_is_clipped(size, shape):
    labels, edges = made_up(*shape)
    layout = lay_out(labels, edges, *size)
    cells = [(b.x + n, b.y) for b in layout.boxes.values() for n in range(b.width)]
    inked = {cell for _, line in layout.lines for cell in line}
    assert len(cells) == len(set(cells))
    assert inked.isdisjoint(cells)
    assert all(0 <= x < size[0] and 0 <= y < size[1] for x, y in [*cells, *inked])
    assert len(layout.boxes) + layout.dropped == len(labels)
    assert layout == lay_out(labels, dict(reversed(edges.items())), *size)


def test_a_small_pane_keeps_the_heaviest_of_every_sense():
    layout = lay_out(*made_up(8, 12), 26, 13)
    assert layout.dropped
    assert {f"{sense}.0" for sense in range(8)} <= layout.boxes.keys()


def test_senses_keep_apart_around_the_centre():
    layout = lay_out(*made_up(4, 12), 106, 41)
    centre, *boxes = layout.boxes.values()
    assert (centre.middle, centre.y, layout.dropped) == (53, 20, 0)
    for one, other in combinations(boxes, 2):
        if one.sense != other.sense:
            assert abs(one.y - other.y) > 1 or abs(one.middle - other.middle) > 8


class Host(App):
    CSS = "GraphView { border: round white; padding: 0 1; }"

    def __init__(self):
        super().__init__()
        self.followed = []
        self.register_theme(DARK)
        self.theme = DARK.name

    def compose(self):
        yield GraphView()

    def action_explore(self, tag):
        self.followed.append(tag)

    def rows(self):
        return [strip.text for strip in self.screen._compositor.render_strips()]


def drive(steps):
    async def run():
        async with Host().run_test(size=(60, 20)) as pilot:
            view = pilot.app.query_one(GraphView)
            view.show(GRAPH, ["firm", "odd"], dimmed=["odd"])
            await pilot.pause()
            await steps(pilot, pilot.app, view)

    asyncio.run(run())


def test_awkward_tags_show_as_aligned_text_and_can_be_clicked():
    async def steps(pilot, app, view):
        rows = app.rows()
        assert "+1 more" in rows[-2]
        assert {cell_len(row) for row in rows} == {60}
        for shown in [*AWKWARD[:3], r"a\x1b[2J"]:
            y = next(y for y, row in enumerate(rows) if f"■ {shown}" in row)
            await pilot.click(offset=(cell_len(rows[y].split(shown)[0] + shown) - 1, y))
        assert app.followed == AWKWARD
        styles = {str(span.style) for span in view.render().spans}
        assert {f"{sense_colour(0)} bold", f"{sense_colour(1)} dim"} <= styles

    drive(steps)


def test_arrows_and_enter_follow_a_tag():
    async def steps(pilot, app, view):
        await pilot.press("enter", "up", "enter")  # the centre is already being explored
        (tag,) = app.followed
        assert view.drawing.boxes[tag].y < view.drawing.boxes["apple"].y

    drive(steps)


def test_resizing_and_emptying():
    async def steps(pilot, app, view):
        await pilot.resize_terminal(110, 44)
        await pilot.pause()
        assert app.rows()[21].index("apple") == 52
        view.show(GetGraphResponse(tag="lone", nodes=[Node(tag="lone")]), [])
        await pilot.pause()
        assert "No related tags" in app.rows()[-2]
        view.show(GetGraphResponse(), [])
        await pilot.press("left", "enter")
        assert not any(row.strip("│ ") for row in app.rows()[1:-1])
        assert not app.followed

    drive(steps)


def test_importing_the_widget_loads_nothing_heavy():
    code = "import sys, tagsense.tui.graph; assert not {'numpy', 'grpc'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
