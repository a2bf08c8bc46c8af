import subprocess
import sys
import threading
from itertools import pairwise

import pytest
from rich.cells import cell_len

from tagsense.client import Client, connect
from tagsense.core.blocks import Progress
from tagsense.tui.plots import Axis, scatter
from tests.support import WORKED_EXAMPLE, write_rows

LOG = {"x": Axis("rank", log=True), "y": Axis("uses", log=True)}


@pytest.fixture
def store(demo, tmp_path, monkeypatch):
    """Holds `first`, unbuilt and with an awkward tag, and `second`, which is current."""
    monkeypatch.setenv("TAGSENSE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    awkward = [*WORKED_EXAMPLE, ("carol", "ir", "[b]東京[/]")]
    with connect() as client:
        client.import_file(write_rows(tmp_path / "a.csv", awkward), name="first", build=False)
        client.import_file(write_rows(tmp_path / "b.csv", WORKED_EXAMPLE), name="second")
        yield client


def names(client):
    return [dataset.name for dataset in client.datasets().datasets]


async def open_datasets(operator):
    await operator.press("4")
    await operator.sees("● second", "Build: usage")


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
async def test_statistics_and_the_plot(operate, demo, size):
    stats = demo.stats(dataset="demo")
    async with operate(size) as operator:
        await operator.press("4")
        screen = await operator.sees(
            "● demo", f"{stats.dataset.assignments:,}", "rank of tag →", "100┤", "Senses per tag"
        )
        assert f"{stats.tags_per_user.mean:.1f} ± {stats.tags_per_user.deviation:.1f}" in screen


async def test_building_and_choosing(operate, store):
    async with operate() as operator:
        await open_datasets(operator)
        await operator.press("up")
        await operator.sees("Press b to build", "[b]東京[/]", "● second")
        await operator.press("b")
        await operator.sees("─ first ─", "Build: usage", without=["Press b", "Building"])
        assert store.stats(dataset="first").builds
        await operator.press("enter")
        await operator.sees("● first", "dataset first")
        await operator.click_on("second")
        await operator.sees("─ second ─")
        await operator.click_on("  second")
        await operator.sees("● second")


async def test_removal_needs_a_yes_and_moves_to_another_dataset(operate, store):
    async with operate() as operator:
        await open_datasets(operator)
        await operator.press("x")
        await operator.sees("Delete second")
        await operator.press("enter")
        await operator.sees(without=["Delete second"])
        assert names(store) == ["first", "second"]
        await operator.press("x")
        await operator.click_on("Delete it")
        await operator.sees("● first", "─ first ─", without=["second"])
        await operator.press("x", "y")
        await operator.sees("No datasets yet", without=["Remove"])
        assert names(store) == []


async def test_forgetting_needs_a_yes(operate, store):
    async with operate() as operator:
        await open_datasets(operator)
        for answer, users in [("n", 2), ("y", 1)]:
            await operator.press("f")
            await operator.click_on("A user…")
            await operator.sees("Find a user", "bob")
            await operator.press(*"bob", "enter")
            await operator.sees("Delete user bob from second")
            await operator.press(answer)
            await operator.sees(*["Forgot 4 assignments"] * (answer == "y"), without=["Delete"])
            assert store.stats(dataset="second").dataset.users == users


async def test_importing_with_completion_and_friends(operate, store, tmp_path):
    (tmp_path / "files").mkdir()
    (tmp_path / "files/other.csv").touch()
    write_rows(tmp_path / "files/mine.csv", [*WORKED_EXAMPLE, WORKED_EXAMPLE[0], ("bob", "x", "")])
    write_rows(tmp_path / "pals.csv", [("alice", "bob")], header=("user", "friend"))
    async with operate() as operator:
        await open_datasets(operator)
        await operator.press("i", "f", "i")
        await operator.sees("files/")
        await operator.press("right")
        await operator.click_on("mine.csv")
        await operator.sees("files/mine.csv")
        await operator.press("tab", "tab", "tab", *"pals.csv", "enter")
        await operator.sees(
            "Imported mine", "11 rows read", "1 merged", "1 skipped", "1 friendship"
        )
        await operator.press("enter")
        await operator.sees("● mine", "─ mine ─", "dataset mine", without=["rows read"])


async def test_a_failed_import_keeps_the_form(operate, store):
    async with operate() as operator:
        await open_datasets(operator)
        await operator.press("i", *"a.cs", "enter")
        await operator.sees("✗", "a.cs", "If it exists")
        await operator.press("v", "tab", *"second", "enter")
        await operator.sees("That name is taken")
        await operator.press("tab", "tab", "enter", "down", "enter")
        await operator.sees("Replace it", without=["Add to it"])
        await operator.press("tab", "enter")
        await operator.sees("Imported second")
        assert store.stats(dataset="second").dataset.users == 3


async def test_an_import_shows_progress_and_can_be_stopped(operate, store, monkeypatch):
    carry_on, import_file = threading.Event(), Client.import_file

    def held(client, path, **options):
        options["on_progress"](Progress("Warming up", 1, 4))
        carry_on.wait(60)
        return import_file(client, path, **options)

    monkeypatch.setattr(Client, "import_file", held)
    async with operate() as operator:
        await open_datasets(operator)
        await operator.press("i", *"a.csv", "enter")
        await operator.sees("Warming up", "25%")
        await operator.press("escape")
        carry_on.set()
        await operator.sees("Nothing was imported")
        assert names(store) == ["first", "second"]


def test_a_power_law_is_a_straight_line_on_log_axes():
    series = {"law": [(1, 1000), (10, 100), (100, 10), (1000, 1), (0, 5)], "東京": []}
    lines = scatter(series, 46, 14, **LOG).plain.splitlines()
    assert len(lines) == 14
    assert max(map(cell_len, lines)) == 46
    assert "● law  ■ 東京" in lines[0]
    dots = [(line.split("┤")[0].strip(), line.index("●")) for line in lines[1:] if "●" in line]
    assert [label for label, _ in dots] == ["1k", "100", "10", "1"]
    gaps = [after[1] - before[1] for before, after in pairwise(dots)]
    assert min(gaps) > 10
    assert max(gaps) - min(gaps) <= 1


@pytest.mark.parametrize("axes", [LOG, {"x": Axis("x"), "y": Axis("y")}])
def test_plots_of_next_to_nothing(axes, capfd):
    assert scatter({"one": [(1, 1)]}, 20, 7, **axes).plain.count("\n") == 6
    assert scatter({"none": []}, 40, 10, **axes).plain == "Nothing to plot."
    assert scatter({"one": [(1, 1)]}, 5, 2, **axes).plain == "No room to plot."
    assert capfd.readouterr() == ("", "")


def test_plotting_does_not_load_textual():
    code = "import sys, tagsense.tui.plots; sys.exit('textual' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
