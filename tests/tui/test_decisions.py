import pytest

from tests.cli.test_curation import load_bass


@pytest.fixture
def bass(store, client, tmp_path):
    load_bass(client, tmp_path, music=30, fish=20, beer=10)


async def review(operator, tag):
    await operator.sees(" sense")
    operator.app.action_explore(tag)
    await operator.sees(f"{tag} · ")
    await operator.press("v")
    await operator.sees("All items")


async def test_correcting_senses(operate, bass, client):
    async with operate() as operator:
        await review(operator, "bass")
        await operator.press("n")
        await operator.is_told("Choose a sense")
        await operator.press("right", "n", *"bait", "enter")
        await operator.is_told("Another sense")
        await operator.press("n", *"[b]Lo", "enter")
        await operator.sees("Items of [b]Lo", "30 of 30")
        await operator.press("i", "down", "enter")
        await operator.sees("29 of 29")
        await operator.press("j", "down", "enter")
        await operator.sees("bass · 2 senses")
        client.rename("bass", "bait", "theirs", dataset="d")
        await operator.press("u")
        await operator.sees("bass · 3 senses", "theirs")
        operator.app.choose(method="ctag")
        await operator.press("i")
        await operator.is_told("Only the usage method")
        await operator.press("e")
        await operator.sees("Graph")


async def test_promoting_a_context(operate, bass, client):
    client.prepare_demo()
    context = client.senses("python", dataset="demo").senses[0].contexts[1]
    async with operate(dataset="demo") as operator:
        await review(operator, "python")
        await operator.press("tab", "down", "down", "down")
        await operator.sees(f"▸   └ {context.label}")
        await operator.press("o", "enter")
        await operator.sees("python · 2 senses", f"■ {context.label}")


async def test_the_list_and_the_changes(operate, bass, client, tmp_path):
    client.rename("bass", "ale", "beer", dataset="d")
    load_bass(client, tmp_path, music=30, fish=20)
    async with operate() as operator:
        await review(operator, "bass")
        await operator.press("l")
        await operator.sees("✗ no", 'Rename bass#3 to "beer"', "no longer exists")
        await operator.press("x", "enter")
        await operator.is_told("Wrote 1 decision")
        await operator.sees("1 not applied")
        await operator.press("u")
        await operator.sees("Nothing has been decided")
        await operator.press("i", *"decisions.json", "enter")
        await operator.sees("1 not applied")
        await operator.press("escape", "c")
        await operator.sees("bass#3", "vanished", "kept their id")
        await operator.press("enter")
        await operator.sees("Graph")


async def test_having_no_earlier_version_is_no_failure(operate):
    async with operate(keys="3c") as operator:
        await operator.sees("has no earlier version", without=["Retry"])
