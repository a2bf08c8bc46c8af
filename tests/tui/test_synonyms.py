import threading

import pytest

from tagsense.client import Client
from tests.support import WORKED_EXAMPLE, read_rows


@pytest.fixture(autouse=True)
def _blogs(load):
    load(WORKED_EXAMPLE, "papers")
    load([("me", f"item{n}", tag) for n, tag in enumerate(["blog", "blog", "blogs"])])


async def test_listing_exporting_and_exploring(operate, tmp_path):
    async with operate(keys="3s") as operator:
        await operator.sees("Suggested synonyms", "▸ blog ", "blogs 1 variant")
        await operator.press("x", "enter")
        await operator.is_told("Wrote 1 row")
        assert [row["alias"] for row in read_rows(tmp_path / "aliases.csv")] == ["blogs"]
        await operator.press("escape")
        await operator.sees("clearest first")
        await operator.press("s")
        await operator.sees("blogs 1 variant")
        await operator.press("enter")
        await operator.sees("blog · ", without=["Suggested synonyms"])


async def test_accepting_rejecting_and_undoing(operate):
    async with operate(keys="3s") as operator:
        await operator.sees("blogs 1 variant")
        await operator.press("n")
        await operator.sees("no synonyms to suggest")
        await operator.press("u")
        await operator.sees("blogs 1 variant", without=["✓ yes"])
        await operator.press("a")
        await operator.sees("✓ yes")


async def test_another_datasets_rows_go_at_once_so_that_none_can_be_accepted(operate, monkeypatch):
    answer, synonyms = threading.Event(), Client.synonyms
    async with operate(keys="3s") as operator:
        await operator.sees("blogs 1 variant")
        monkeypatch.setattr(Client, "synonyms", lambda *a, **k: answer.wait() and synonyms(*a, **k))
        operator.app.choose(dataset="papers")
        await operator.sees("Loading…", without=["blogs"])
        answer.set()
        await operator.sees("no synonyms to suggest")
