import threading

import pytest

from tagsense.client import Client
from tagsense.core.blocks import Progress
from tests.support import WORKED_EXAMPLE, write_rows


@pytest.fixture
def store(store, tmp_path):
    """Holds `first`, unbuilt and with an awkward tag, and `second`, which is current."""
    awkward = [*WORKED_EXAMPLE, ("carol", "ir", "[b]東京[/]")]
    store.import_file(write_rows(tmp_path / "a.csv", awkward), name="first", build=False)
    store.import_file(write_rows(tmp_path / "b.csv", WORKED_EXAMPLE), name="second")
    return store


@pytest.fixture
def hold(monkeypatch):
    """Holds a call of the client at its first step, until the event that it returns is set."""
    carry_on = threading.Event()

    def hold(name):
        call = getattr(Client, name)

        def held(client, *arguments, **options):
            options["on_progress"](Progress("Warming up", 1, 4))
            carry_on.wait(60)
            return call(client, *arguments, **options)

        monkeypatch.setattr(Client, name, held)
        return carry_on

    yield hold
    carry_on.set()


def names(client):
    return [dataset.name for dataset in client.datasets().datasets]


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
async def test_statistics_and_the_plot(operate, demo, size):
    stats = demo.stats(dataset="demo")
    async with operate(size, keys="4") as operator:
        screen = await operator.sees(
            "● demo", f"{stats.dataset.assignments:,}", "rank of tag →", "100┤", "Senses per tag"
        )
        assert f"{stats.tags_per_user.mean:.1f} ± {stats.tags_per_user.deviation:.1f}" in screen


async def test_building_and_choosing(operate, store):
    async with operate(keys="4") as operator:
        await operator.sees("● second")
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
    async with operate(keys="4") as operator:
        await operator.sees("● second")
        await operator.press("x")
        await operator.sees("Delete second")
        await operator.press("enter")
        await operator.sees(without=["Delete second"])
        assert names(store) == ["first", "second"]
        await operator.press("x")
        await operator.click_on("Delete it")
        await operator.sees("● first", "─ first ─", without=["second", "Loading"])
        await operator.press("x", "y")
        await operator.sees("No datasets yet", without=["Remove"])
        assert names(store) == []


async def test_forgetting_needs_a_yes(operate, store):
    async with operate(keys="4") as operator:
        await operator.sees("● second")
        for answer, users in [("n", 2), ("y", 1)]:
            await operator.press("f")
            await operator.click_on("A user…")
            await operator.sees("Find a user", "bob")
            await operator.press(*"bob", "enter")
            await operator.sees("Delete user bob from second")
            await operator.press(answer)
            await operator.sees(without=["Delete"])
            if answer == "y":
                await operator.is_told("Forgot 4 assignments")
            assert store.stats(dataset="second").dataset.users == users


async def test_importing_with_completion_and_friends(operate, store, tmp_path):
    (tmp_path / "files").mkdir()
    (tmp_path / "files/other.csv").touch()
    write_rows(tmp_path / "files/mine.csv", [*WORKED_EXAMPLE, WORKED_EXAMPLE[0], ("bob", "x", "")])
    write_rows(tmp_path / "pals.csv", [("alice", "bob")], header=("user", "friend"))
    async with operate(keys="4") as operator:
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
    async with operate(keys="4") as operator:
        await operator.press("i", *"a.cs", "enter")
        await operator.sees("✗", "a.cs", "If it exists")
        await operator.press("v", "tab", *"second", "enter")
        await operator.sees("That name is taken")
        await operator.press("tab", "tab", "enter", "down", "enter")
        await operator.sees("Replace it", without=["Add to it"])
        await operator.press("tab", "enter")
        await operator.sees("Imported second")
        assert store.stats(dataset="second").dataset.users == 3


async def test_an_import_shows_progress_and_can_be_stopped(operate, store, hold):
    carry_on = hold("import_file")
    async with operate(keys="4") as operator:
        await operator.press("i", *"a.csv", "enter")
        await operator.sees("Warming up", "25%")
        await operator.press("escape")
        carry_on.set()
        await operator.sees("Nothing was imported")
        assert names(store) == ["first", "second"]


async def test_a_build_shows_on_every_screen_and_quitting_asks_first(operate, store, hold):
    carry_on = hold("build")
    async with operate(dataset="first") as operator:
        await operator.sees("Press b")
        await operator.press("b", "b", "5")
        await operator.sees("Building first: warming up 25%", "Embedded")
        await operator.is_told("still under way")
        await operator.press("q")
        await operator.sees("Not finished: Building first")
        await operator.press("n", "1")
        carry_on.set()
        await operator.sees("Graph", without=["Building", "Press b"])
