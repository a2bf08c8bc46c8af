import threading

import pytest

from tests.count_servers import MediaWikiServer
from tests.support import WORKED_EXAMPLE


@pytest.fixture(autouse=True)
def wiki(load, monkeypatch):
    with MediaWikiServer() as server:
        for name, value in server.variables.items():
            monkeypatch.setenv(name, value)
        load(WORKED_EXAMPLE, "papers")
        yield server


async def test_tags_go_out_only_on_request(operate, wiki):
    async with operate(keys="7") as operator:
        await operator.sees("old (papers)", "all 3")
        await operator.press("w", "tab", *"horse", "tab", *"rider", "enter")
        await operator.sees("horse to rider: ?", "from wikipedia")
        assert not wiki.requests
        await operator.click_on("Get counts (g)")
        await operator.sees("horse to rider: 0.443", "both 2,630,000")


async def test_a_correlation_asks_before_it_sends(operate, wiki):
    async with operate(keys="7") as operator:
        await operator.sees("old (papers)")
        await operator.press("w", "c")
        await operator.sees("about 6 requests")
        await operator.press("n")
        await operator.sees("3 pairs", without=["Not now"])
        assert not wiki.requests
        await operator.press("c")
        await operator.click_on("Send them")
        await operator.sees("from wikipedia, counts up to")
        assert len(wiki.queries) == 6


async def test_a_small_screen_steps_through_what_a_large_one_shows_at_once(operate, wiki):
    views = ["11 web distance", "Other tag", "uses of tag →", "■ pages"]
    async with operate(keys="7") as operator:
        await operator.sees("old (papers)")
        await operator.press("c")
        for view in views:
            await operator.sees(view)
            await operator.press("v")
        await operator.pilot.resize_terminal(200, 50)
        await operator.sees(*views)
    assert not wiki.requests


async def test_a_control_character_is_spelt_out_but_measured_as_it_is(operate, load):
    load([("u", item, tag) for item in "ij" for tag in ["a\x1b[2j", "b"]] + [("u", "k", "c")])
    async with operate(keys="7") as operator:
        screen = await operator.sees("Pages: ", "a\\x1b[2j 2 ")
        assert "\x1b" not in screen


async def test_escape_stops_a_correlation_sending(operate, wiki):
    carry_on = threading.Event()
    wiki.script = [None, lambda: carry_on.wait(30) and None]
    async with operate(keys="7") as operator:
        await operator.sees("old (papers)")
        await operator.press("w", "c")
        await operator.click_on("Send them")
        await operator.sees("Esc stops")
        await operator.press("escape")
        await operator.sees("Press c to correlate", without=["⋯"])
        carry_on.set()
        await operator.pilot.pause(0.5)
    assert len(wiki.queries) < 6
