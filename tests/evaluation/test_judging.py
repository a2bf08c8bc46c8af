from tests.support import write_rows


def test_an_operators_label_changes_no_figure(client, tmp_path):
    topics = [["guitar", "amp"], ["lake", "bait"]]
    rows = [(f"u{n % 2}", f"i{n}", tag) for n in range(40) for tag in ["bass", *topics[n % 2]]]
    client.import_file(write_rows(tmp_path / "a.csv", rows), name="d")
    header = ("user", "tag", "first", "second", "rating")
    stated = write_rows(tmp_path / "s.csv", [("u0", "bass", "bass#1", "bass#2", 1)], header)
    options = {"dataset": "d", "stated": stated, "scorer": "cosine", "alpha": 0.5}
    before = client.evaluate_search(**options)
    client.rename("bass", "amp", "Low Notes", dataset="d")
    assert client.evaluate_search(**options) == before
