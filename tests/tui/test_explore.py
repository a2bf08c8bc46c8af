import re
import threading

from rich.cells import cell_len

from tagsense.client import Client
from tagsense.tui import bars
from tests.servers import Server, eventually
from tests.support import WORKED_EXAMPLE


async def test_the_first_screen_shows_a_result_and_what_to_press(operate):
    async with operate() as operator:
        await operator.sees("sf · 2 senses", "● sci-fi", "■ sanfrancisco", "Press / to find a tag")


async def test_finding_following_and_history(operate):
    async with operate((200, 50), keys="") as operator:
        await operator.press("/", *"ppl")
        await operator.sees("Find a tag", "apple")
        await operator.press("enter")
        await operator.sees("apple · 2 senses")
        await operator.press("down", "enter")
        await operator.sees("sf › apple › ")
        await operator.press("escape", "escape")
        await operator.sees("sf · 2 senses")
        await operator.press("f")
        await operator.sees("apple · 2 senses")
        await operator.press("escape")
        await operator.click_on("california")
        await operator.sees("california · 1 sense")


async def test_a_profile_puts_its_sense_first(operate):
    async with operate(keys="") as operator:
        await operator.press("p", *"travel", "enter")
        screen = await operator.sees("Meant by the profile")
        assert screen.index("■ sanfrancisco  ━") < screen.index("Meant by")
        assert [card.has_class("-dimmed") for card in operator.app.screen.query("SenseCard")] == [
            False,
            True,
        ]


async def test_the_method_switches_in_place(operate, demo):
    count = len(demo.senses("sf", dataset="demo", metric="dice").senses)
    async with operate(keys="") as operator:
        await operator.press("m")
        await operator.sees("[usage] ctag", without=["flickr"])
        await operator.press("down", "right", "escape")
        await operator.sees("ctag dice", f"sf · {count} senses")


async def test_another_tag_mounts_nothing_and_leaves_no_stale_card(operate):
    async with operate(keys="") as operator:
        operator.app.action_explore("apple")
        await operator.sees("apple · 2 senses", "esc Back", "Pick tag")
        await operator.pilot.pause(0.1)
        widgets = list(operator.app.screen.query("*"))
        operator.app.action_explore("opera")
        await operator.sees("opera · 2 senses")
        await operator.pilot.pause(0.1)
        assert list(operator.app.screen.query("*")) == widgets
        await operator.press("down")
        operator.app.action_explore("california")
        await operator.sees("california · 1 sense", "▌ ●", without=["■"])


async def test_share_bars_have_one_scale(operate):
    async with operate() as operator:
        screen = await operator.sees("● sci-fi  ━", "■ sanfrancisco  ━")
        assert len({len(bar) for bar in re.findall("[━┄]+", screen)}) == 1


async def test_every_title_fits_80_columns(operate):
    async with operate(keys="") as operator:
        navigation = operator.app.screen.query_one(bars.NavigationBar)
        navigation.show_busy(True)
        line = navigation.render().plain
        assert cell_len(line) <= 80
        assert all(f"{key}:{title} " in line for key, title in enumerate(bars.PAGES.values(), 1))


async def test_items_with_no_titles_are_named_as_items(operate, load):
    load([("u", item, tag) for item in "123" for tag in "ab"] + [("u", "4", "c")])
    async with operate() as operator:
        await operator.sees("e.g. item ", ", item ")
        await operator.press("6")
        await operator.sees("Item 1  ", without=["(1)"])


async def test_help_palette_and_theme(operate):
    async with operate((120, 40), keys="") as operator:
        await operator.press("?")
        await operator.sees("Follow any tag", "Light or dark")
        await operator.press("escape", "ctrl+p", *"light or")
        await operator.sees("Key: t")
        await operator.press("enter")
        await operator.sees("sf · 2 senses", without=["Key: t"])
        assert not operator.app.current_theme.dark


async def test_a_late_reply_never_overwrites_a_newer_one(operate, monkeypatch):
    release, answered, senses = threading.Event(), threading.Event(), Client.graph

    def slow(client, tag, **options):
        reply = senses(client, tag, **options)
        if tag == "apple":
            release.wait(30)
            answered.set()
        return reply

    monkeypatch.setattr(Client, "graph", slow)
    async with operate(keys="") as operator:
        operator.app.action_explore("apple")
        operator.app.action_explore("opera")
        await operator.sees("opera · 2 senses")
        release.set()
        answered.wait(30)
        await operator.pilot.pause(0.2)
        assert "opera · 2 senses" in operator.text()


async def test_odd_tags_show_as_text_and_stay_aligned(operate, load):
    odd = ["[b]x[/b]", "\x1b[31mred", "東京🎉", "it's\")"]
    load(
        [("u", item, tag) for item in "ijk" for tag in ["plain", *odd]]
        + [("u", f"o{n}", f"t{n % 9}") for n in range(30)]
    )
    async with operate((120, 40)) as operator:
        await operator.sees("1 sense")
        operator.app.action_explore("plain")
        screen = await operator.sees("plain · 1 sense", "[b]x[/b]", "\\x1b[31mred", "東京🎉")
        assert {cell_len(line) for line in screen.splitlines()} == {120}
        for tag in odd:
            await operator.app.run_action(f"app.explore({tag!r})")
            await operator.sees("1 sense")
            assert operator.app.tag == tag


async def test_a_missing_build_can_be_made(operate, load):
    load(WORKED_EXAMPLE, build=False)
    async with operate() as operator:
        await operator.sees("has no build", "Press b")
        await operator.press("b")
        await operator.sees("recommender · 1 sense", without=["has no build"])
        await operator.press("d")
        await operator.click_on("demo  synthetic")
        await operator.sees("sf · 2 senses")


async def test_a_server_that_is_down_gives_a_message_and_a_retry(operate, demo):
    with Server(demo._settings.home) as server:
        server.wait().kill()
        async with operate(address=server.address) as operator:
            await operator.sees("is unavailable", "Retry (r)")
            server.start()
            server.wait()
            eventually(operator.app.link.client().datasets)
            await operator.press("r")
            await operator.sees("sf · 2 senses", without=["is unavailable"])
