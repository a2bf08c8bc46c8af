from tests.support import read_rows, write_rows


async def test_listing_exporting_and_exploring(operate, client, tmp_path, monkeypatch):
    rows = [("me", f"item{n}", tag) for n, tag in enumerate(["blog", "blog", "blogs"])]
    client.import_file(write_rows(tmp_path / "mine.csv", rows), name="mine")
    monkeypatch.setenv("TAGSENSE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    async with operate() as operator:
        await operator.sees("mine")
        await operator.press("3")
        await operator.sees("clearest first")
        await operator.press("s")
        await operator.sees("Suggested synonyms", "blogs 1 variant")
        assert operator.app.screen.selected_group.tag == "blog"
        await operator.press("x")
        await operator.sees("Export the synonyms")
        await operator.press("enter")
        await operator.sees("Suggested synonyms")
        assert [row["alias"] for row in read_rows(tmp_path / "aliases.csv")] == ["blogs"]
        await operator.press("escape")
        await operator.sees("clearest first")
        await operator.press("s")
        await operator.sees("blogs 1 variant")
        await operator.press("enter")
        await operator.sees("blog · ", without=["Suggested synonyms"])


async def test_accepting_rejecting_and_undoing(operate, client, tmp_path, monkeypatch):
    rows = [("me", f"item{n}", tag) for n, tag in enumerate(["blog", "blog", "blogs"])]
    client.import_file(write_rows(tmp_path / "mine.csv", rows), name="mine")
    monkeypatch.setenv("TAGSENSE_HOME", str(tmp_path / "home"))
    async with operate() as operator:
        await operator.sees("mine")
        await operator.press("3")
        await operator.sees("clearest first")
        await operator.press("s")
        await operator.sees("blogs 1 variant")
        await operator.press("n")
        await operator.sees("no synonyms to suggest")
        await operator.press("u")
        await operator.sees("blogs 1 variant", without=["✓ yes"])
        await operator.press("a")
        await operator.sees("✓ yes")
