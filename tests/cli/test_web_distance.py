import pytest

from tests.count_servers import COUNTS, MediaWikiServer
from tests.support import read_rows, run, run_json


@pytest.fixture(autouse=True)
def wiki(monkeypatch):
    with MediaWikiServer(COUNTS | {("moon",): 5}) as server:
        for name, value in server.variables.items():
            monkeypatch.setenv(name, value)
        yield server


def test_a_distance_names_its_counts_and_can_be_repeated_elsewhere(wiki, tmp_path):
    shown = run("distance", "horse", "rider", home=tmp_path / "a").stdout
    for text in ["horse to rider: 0.443", "2,630,000", "from wikipedia", f"old ({wiki.url})"]:
        assert text in shown
    run("counts", "export", tmp_path / "counts.csv", home=tmp_path / "a")
    assert run_json("counts", "import", tmp_path / "counts.csv", home=tmp_path / "b")["counts"] == 4
    again = run_json("distance", "rider", "horse", "--offline", home=tmp_path / "b")
    assert again["distance"]["value"] == pytest.approx(0.443056, abs=1e-6)
    assert len(wiki.requests) == 4


def test_a_matrix_announces_its_requests_and_explains_infinity(tmp_path):
    done = run("distance", "horse", "rider", "moon", home=tmp_path)
    assert done.stderr.startswith("This needs 7 requests for its 7 counts, and at least")
    assert done.stdout.splitlines()[1].split() == ["horse", "[46,700,000]", "0.443", "∞"]
    assert "horse to moon: ∞  No page" in done.stdout


def test_one_tag_is_not_enough():
    assert "at least two" in run("distance", "horse", status=2).stderr


def test_correlate_prints_the_matrix_and_plots_and_writes_tables(demo, wiki, tmp_path):
    arguments = ["-d", "demo", "--provider", "dataset", "--pairs", 30, "--csv", tmp_path / "out"]
    shown = run("correlate", *arguments).stdout
    for text in ["11 web distance", "uses of tag →", "● uses  ■ pages", "old (demo)"]:
        assert text in shown
    assert max(map(len, shown.splitlines())) <= 100
    assert len(read_rows(tmp_path / "out/correlations.csv")) == 55
    assert len(read_rows(tmp_path / "out/pairs.csv")) == 30
    assert not wiki.requests
