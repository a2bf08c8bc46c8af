import asyncio
import time
from contextlib import asynccontextmanager

import pytest

from tagsense.tui.app import TagsenseApp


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


@pytest.fixture
def operate(demo):
    """`async with operate() as operator`. To change data, first set another TAGSENSE_HOME."""

    @asynccontextmanager
    async def operate(size=(80, 24), **options):
        async with TagsenseApp(**options).run_test(size=size) as pilot:
            yield Operator(pilot)

    return operate
