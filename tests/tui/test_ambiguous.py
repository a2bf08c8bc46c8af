from rich.cells import cell_len

from tagsense.tui import ambiguous, review
from tests.support import WORKED_EXAMPLE, read_rows


async def reviewing_sf(operator):
    await operator.click_on("sf  ")
    await operator.click_on("sf  ")
    await operator.sees("sf · 2 senses", "All items")
    return operator.app.screen


async def test_ranked_tags_and_vague_ones(operate, demo):
    tags = demo.ambiguous(dataset="demo").tags
    async with operate(keys="3") as operator:
        lines = (await operator.sees("clearest first")).splitlines()
        for tag, line in zip(tags, lines[5:], strict=False):
            assert line[4:].split()[:2] == [tag.tag, f"{tag.score:.2f}"]
            assert f"● {tag.senses[0].label} {tag.senses[0].items}" in line
        assert "●■" in lines[5]
        await operator.press("v")
        await operator.sees("toread", "Vagueness", without=["Clarity"])
        await operator.click_on(f"{len(tags)} ambiguous")
        await operator.sees("Clarity")
        await operator.press("e")
        await operator.sees(f"{tags[0].tag} · 2 senses")


async def test_more_tags_load_at_the_end(operate, demo, monkeypatch):
    monkeypatch.setattr(ambiguous, "_PAGE", 6)
    total = demo.ambiguous(dataset="demo").ambiguous_total
    async with operate((80, 11), keys="3") as operator:
        await operator.sees(f"6 of {total}")
        await operator.press("end")
        await operator.sees(f"{min(total, 12)} of {total}")
        assert operator.app.screen.query_one("#tags").cursor == 5


async def test_reviewing_items_by_sense_in_pages(operate, demo, monkeypatch):
    monkeypatch.setattr(review, "_PAGE", 30)
    expected = demo.tagged_items("sf", dataset="demo", sense="sanfrancisco")
    async with operate(keys="3") as operator:
        page = await reviewing_sf(operator)
        assert page.selected_sense is None
        await operator.press("left")
        await operator.sees("Items of sanfrancisco", f"30 of {expected.total}")
        await operator.press("end")
        await operator.sees(f"60 of {expected.total}")
        assert page.query_one("#items").rows == expected.items[:60]
        assert page.selected_sense.label == "sanfrancisco"
        await operator.sees(f"▸ {expected.items[29].item.title[:20]}")

        await operator.press("enter")
        await operator.sees(f"Item {expected.items[29].item.id[:20]}", "Decided by")
        await operator.press("3")
        await operator.sees("Items of sanfrancisco")
        await operator.press("escape")
        await operator.sees("clearest first")


async def test_exporting_never_overwrites_unasked(operate, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plan = tmp_path / "retag-sf.csv"
    plan.write_text("mine")
    async with operate(keys="3") as operator:
        await reviewing_sf(operator)
        await operator.press("x", "enter", "enter")
        await operator.sees("retag-sf.csv exists")
        assert plan.read_text() == "mine"
        await operator.press("tab", "enter")
        message, rows = await operator.is_told("Wrote"), read_rows(plan)
        assert message == f"Wrote {len(rows):,} rows to {plan}"
        assert {row["tag"] for row in rows} == {"sf"}
        confidences = [float(row["confidence"]) for row in rows]
        assert confidences == sorted(confidences)

        await operator.press("x", *"a.x", "enter")
        await operator.is_told("name a .csv or .parquet file")


async def test_odd_tags_and_leaving_their_dataset(operate, load):
    groups = [["[/]", "東京🎉"]] * 60 + [["\x1b[31ma", "\x1b[32mb"]] * 40
    rows = [("", f"[i]{n}", tag) for n, tags in enumerate(groups) for tag in ["[b]x[/b]", *tags]]
    load(WORKED_EXAMPLE, "raw", build=False)
    load(rows)
    async with operate((120, 30), keys="3") as operator:
        await operator.sees("[b]x[/b]", "■ \\x1b[3")
        await operator.press("enter", "right")
        screen = await operator.sees("[b]x[/b] · 2 senses", "Items of", "[i]1", "東京🎉")
        assert {cell_len(line) for line in screen.splitlines()} == {120}
        assert "\x1b" not in screen

        await operator.press("d")
        await operator.click_on("raw  ")
        await operator.sees("has no build", "Press b")
        await operator.press("b")
        await operator.sees("No tag here is ambiguous", without=["has no build"])


async def test_the_review_follows_the_method(operate, demo):
    senses = demo.senses("sf", dataset="demo", method="ctag").senses
    async with operate((200, 50), keys="3") as operator:
        await reviewing_sf(operator)
        operator.app.choose(method="ctag")
        await operator.sees(*(f" {sense.label}  " for sense in senses), "ctag")
        await operator.press("right")
        await operator.sees(f"Items of {senses[0].label}", without=["Retry"])


async def test_exploring_closes_a_review_that_was_left_over_explore(operate):
    async with operate(keys="v") as operator:
        await operator.sees("All items")
        await operator.press("/", *"opera", "enter")
        await operator.sees("opera · 2 senses", "Graph")
        await operator.press("v", "3")
        await operator.sees("clearest first")
        await operator.press("e")
        await operator.sees("Graph")
        await operator.press("v")
        await operator.sees("All items")
        await operator.press("1")
        await operator.sees("Graph")
