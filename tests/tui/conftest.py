import asyncio
import time
from contextlib import asynccontextmanager

import pytest

from tagsense.tui.app import TagsenseApp
from tests.support import write_rows


class Operator:
    """Drives the app as a person would, and reads its screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def click_on(self, text):
        rows = await self.sees(text)
        y, line = next((y, line) for y, line in enumerate(rows.splitlines()) if text in line)
        await self.pilot.click(offset=(line.index(text), y))

    async def sees(self, *texts, without=(), seconds=30):
        deadline = time.monotonic() + seconds
        while True:
            await self.pilot.pause()
            screen = self.text()
            if all(text in screen for text in texts) and not any(
                text in screen for text in without
            ):
                return screen
            assert time.monotonic() < deadline, f"wanted {texts}, without {without}:\n{screen}"
            await asyncio.sleep(0.02)

    async def is_told(self, text):
        """Waits for a notification that holds `text`, and returns all of it."""
        async with asyncio.timeout(30):
            while not (told := [n.message for n in self.app._notifications if text in n.message]):
                await self.pilot.pause(0.02)
        return told[-1]


@pytest.fixture
def operate(demo):
    """`async with operate() as operator`. With `keys`, it has pressed them on the first screen."""

    @asynccontextmanager
    async def operate(size=(80, 24), keys=None, **options):
        async with TagsenseApp(**options).run_test(size=size) as pilot:
            operator = Operator(pilot)
            if keys is not None:
                await operator.sees("Graph", "Press / to find a tag")
                await operator.press(*keys)
            yield operator

    return operate


@pytest.fixture
def store(demo, client, tmp_path, monkeypatch):
    """The client of an empty store, which the app uses instead of the demo's."""
    monkeypatch.setenv("TAGSENSE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return client


@pytest.fixture
def load(store, tmp_path):
    def load(rows, name="mine", **options):
        store.import_file(write_rows(tmp_path / f"{name}.csv", rows), name=name, **options)

    return load
