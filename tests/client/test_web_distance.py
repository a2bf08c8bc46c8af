import pytest

from tagsense.client import TagsenseError, connect
from tests.count_servers import MediaWikiServer
from tests.support import WORKED_EXAMPLE, read_rows, write_rows

HEADER = "provider,source,a,b,pages,counted_at\n"


@pytest.fixture(autouse=True)
def wiki(monkeypatch):
    with MediaWikiServer() as server:
        for name, value in server.variables.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def client(wiki, tmp_path):
    """In place of the shared clients, which read their settings before the wiki starts."""
    with connect(home=tmp_path / "home") as client:
        yield client


def test_a_matrix_reports_its_plan_before_any_request(client, wiki):
    reports = []
    reply = client.distances(
        ["horse", "rider", "moon"], on_progress=lambda p: reports.append((p, len(wiki.requests)))
    )
    assert (reports[0][0].requests, reports[0][1]) == (len(wiki.requests), 0)
    assert [d.a + d.b for d in reply.distances] == ["horserider", "horsemoon", "ridermoon"]
    assert reply.distances[0].value == pytest.approx(0.443056, abs=1e-6)


def test_naming_a_dataset_keeps_the_tags_here(client, wiki, tmp_path):
    client.import_file(write_rows(tmp_path / "a.csv", WORKED_EXAMPLE), name="papers", build=False)
    assert client.distance("research", "conference", dataset="papers").distance.count_a.pages == 2
    with pytest.raises(TagsenseError, match="Only the dataset provider"):
        client.distance("research", "conference", dataset="papers", provider="wikipedia")
    assert not wiki.requests


def test_a_count_table_is_safe_in_a_spreadsheet_and_reads_back_exactly(client, tmp_path):
    client.distances(["=sum(a1)", "'=x", "-1", "'tis", "a, b", "café", "007", "null"])
    first, second = tmp_path / "first.csv", tmp_path / "second.csv"
    written = client.export_counts(first).counts
    assert not any(cell.startswith(("=", "-")) for row in read_rows(first) for cell in row.values())
    with connect(home=tmp_path / "other") as other:
        assert other.import_counts(first).counts == len(written)
        other.export_counts(second)
    assert first.read_bytes() == second.read_bytes()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("provider,source,a,b,pages\nbing,en-US,x,,1\n", "no counted_at column"),
        (HEADER + "bing,en-US,x,,1,2026-01-01\nbing,en-US,y,,,2026-01-01\n", "row 2: The pages"),
        (HEADER + "bing,en-US,x,,1,yesterday\n", "The date must be"),
        (HEADER + "yahoo,en-US,x,,1,2026-01-01\n", "no provider 'yahoo'"),
    ],
)
def test_a_bad_count_table_is_explained_and_stores_nothing(client, tmp_path, text, message):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(TagsenseError, match=message):
        client.import_counts(tmp_path / "bad.csv")
    assert not client.export_counts(tmp_path / "out.csv").counts
