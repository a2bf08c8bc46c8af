"""The layout, as text. UPDATE_SNAPSHOTS=1 accepts changes, and redraws the README picture."""

import os
from pathlib import Path

import pytest

SNAPSHOTS = Path(__file__).with_name("snapshots")
UPDATE = os.environ.get("UPDATE_SNAPSHOTS")


@pytest.fixture
def tiny(load):
    """Senses so plain that no machine's rounding can move them."""
    items = [["bass", "guitar", "amp"]] * 12 + [["bass", "lake", "bait"]] * 8
    rows = [("ann", f"i{number:02}", tag) for number, tags in enumerate(items) for tag in tags]
    load(rows, "tiny")


@pytest.mark.parametrize(
    ("name", "size", "keys", "ready"),
    [
        ("explore-80x24", (80, 24), "", "bass · 2 senses"),
        ("explore-200x50", (200, 50), "", "bass · 2 senses"),
        ("finder-80x24", (80, 24), "/", "guitar  12 items"),
        ("method-80x24", (80, 24), "m", "[jaccard]"),
    ],
)
async def test_layout(operate, tiny, name, size, keys, ready):
    async with operate(size) as operator:
        await operator.sees("bass · 2 senses", "Pick tag")
        await operator.press(*keys)
        await operator.sees(ready, without=["⋯"])
        await operator.pilot.pause(0.1)
        shown = "".join(f"{line.rstrip()}\n" for line in operator.text().splitlines())
    path = SNAPSHOTS / f"{name}.txt"
    if UPDATE:
        path.write_text(shown)
    assert shown == path.read_text()


async def test_the_readmes_picture_is_of_the_app(operate):
    async with operate((132, 36)) as operator:
        await operator.sees("sf · 2 senses", "Pick tag", without=["⋯"])
        picture = Path(__file__).parents[2] / "docs/explore.svg"
        if UPDATE:
            picture.write_text(operator.app.export_screenshot(simplify=True))
    assert "sanfrancisco" in picture.read_text()
