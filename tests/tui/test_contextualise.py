import pytest
from rich.cells import cell_len

from tests.support import WORKED_EXAMPLE

ODD = ["[b]x[/b]", "\x1b[31mred", "東京🎉", "[/]"]


def row_of(screen, tag):
    return next(line for line in screen.splitlines() if line[4:].startswith(f"{tag} "))


async def test_the_largest_user_stands_in_with_ambiguous_tags_first(operate, demo):
    user = demo.complete("", dataset="demo", kind="user").completions[0]
    answers = demo.contextualise(dataset="demo", user=user.name).tags
    ambiguous = [answer.tag for answer in answers if "|" in answer.contextualised]
    async with operate(keys="2") as operator:
        title = f"User {user.name} · {user.size} tags, {len(ambiguous)} ambiguous"
        await operator.sees(title, "No profile yet")
        rows = operator.app.screen.query_one("#tags").rows
        assert [row.tag for row in rows[: len(ambiguous)]] == ambiguous
        assert not operator.app.choices.profile
        await operator.press("down", "enter")
        await operator.sees(f"{ambiguous[1]} · ", without=["Decided by"])


async def test_the_table_follows_typing_and_so_does_explore(operate):
    async with operate(keys="2") as operator:
        await operator.press("e", *"sf,books")
        row = row_of(await operator.sees("Typed · 2 tags"), "sf")
        assert "sci-fi" in row
        assert "books" in row[50:]

        for typed, hint in [("=", "has no number"), ("-1", "It must be from")]:
            await operator.press(*typed)
            await operator.sees(hint, "Typed · 2 tags", without=["Retry"])
            assert operator.app.choices.profile == "sf,books"

        await operator.press("ctrl+u", *"sf,bridge,zzz")
        await operator.sees("Not in this dataset: zzz.")
        await operator.press("escape", "1")
        await operator.sees("Meant by the profile", "profile sf,bridge,zzz")


async def test_picking_a_user_an_item_and_a_weighting(operate):
    async with operate((200, 50), keys="2") as operator:
        await operator.press("u", *"xav", "enter")
        await operator.sees("User xavier ·", "Senses of")
        await operator.press("w")
        await operator.sees("[tfidf]")
        await operator.click_on("bm25")
        await operator.sees("[bm25]")
        await operator.click_on("Item…")
        await operator.press(*"getting-to-alcatraz", "enter")
        await operator.sees("Item getting-to-alcatraz", "Senses of sf", "■ sanfrancisco")
        choices = operator.app.choices
        assert (choices.profile_kind, choices.weighting) == ("item", "bm25")


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (b"\xef\xbb\xbfsf\r\n\r\nbooks=2, apple,\n", "Typed · 3 tags"),
        (b"\xff\xfe", "is not UTF-8 text"),
        (None, "There is no file"),
    ],
)
async def test_loading_a_file(operate, tmp_path, monkeypatch, content, shown):
    monkeypatch.chdir(tmp_path)
    if content:
        (tmp_path / "a").write_bytes(content)
    async with operate(keys="2") as operator:
        await operator.press("o", "a", "enter")
        await operator.sees(shown, without=["Retry"])


async def test_odd_tags_in_a_dataset_without_users(operate, load, tmp_path):
    load([("", item, tag) for item in ["[/]i", "[/]j"] for tag in ODD])
    (tmp_path / "p").write_text("\n".join([*ODD, "[/no]\x1b"]), encoding="utf-8")
    async with operate((140, 30), keys="2") as operator:
        await operator.sees("Item [/]", "[b]x[/b]", "\\x1b[31mred", "東京🎉", "Senses of")
        await operator.press("o", "p", "enter")
        screen = await operator.sees("Typed · 4 tags", "Not in this dataset: [/no]\\x1b")
        assert "\x1b" not in screen
        starts = {cell_len(row_of(screen, tag).partition("(")[0]) for tag in ["東京🎉", "[/]"]}
        assert len(starts) == 1


async def test_a_huge_profile_is_not_taken_as_the_example(operate, load):
    huge = [("bot", f"i{n % 7}", f"t{n}") for n in range(1001)]
    load([*huge, *WORKED_EXAMPLE])
    async with operate(keys="2") as operator:
        await operator.sees("No profile yet", "─ User ", without=["User bot"])
