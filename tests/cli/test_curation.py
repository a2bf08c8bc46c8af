import pytest

from tagsense.client import curation
from tagsense.core.errors import InvalidArgumentError, NotFoundError
from tests.support import run, run_json, write_rows

TOPICS = {"music": ["guitar", "amp"], "fish": ["lake", "bait"], "beer": ["ale", "pub"]}


def load_bass(client, folder, name="d", **counts):
    rows = [("u", f"other{n}", f"t{n % 7}") for n in range(100)]
    for topic, count in counts.items():
        rows += [("u", f"{topic}{n}", t) for n in range(count) for t in ["bass", *TOPICS[topic]]]
    client.import_file(write_rows(folder / "a.csv", rows), name=name, replace=True)


def test_deciding_listing_and_undoing(client, tmp_path):
    def said(*arguments, **options):
        return run(*arguments, home=tmp_path / "home", **options)

    load_bass(client, tmp_path, music=30, fish=20, beer=10)
    assert said("rename", "bass", "amp", "Low").stdout == 'Decision 1: Rename bass#1 to "Low".\n'
    assert "Merge bass#3 into bass#2." in said("merge", "bass", "ale", "bait").stdout
    assert run_json("pin", "bass", "music0", "bait", home=tmp_path / "home")["sense"] == "bass#2"
    assert "Reject t2, t3 as synonyms of t1." in said("reject", "t1", "t2", "t3").stdout
    assert "no context 'nope'" in said("promote", "bass", "nope", status=1).stderr
    assert said("undo").stdout.startswith("Undid 4: Reject")
    load_bass(client, tmp_path, music=30, fish=20)
    assert "Does not apply: The sense bass#3 no longer" in said("decisions", "bass").stdout
    assert said("diff", "bass").stdout.split()[-4:] == ["bass#3", "ale", "10", "vanished"]
    said("decisions", "--export", tmp_path / "out.json")
    client.undo(2, dataset="d")
    again = said("decisions", "--import", tmp_path / "out.json").stdout
    assert "1 new decision, of which 1 cannot be applied here.\nDecision 5: Merge" in again


def test_importing_in_batches_and_twice(client, tmp_path, monkeypatch):
    monkeypatch.setattr(curation, "_BATCH_BYTES", 1)
    for name in "ab":
        load_bass(client, tmp_path, name, music=30, fish=20)
    client.rename("bass", "amp", "低音", dataset="a")
    client.pin("bass", "music0", "bait", dataset="a")
    client.export_decisions(path := tmp_path / "out.json", dataset="a")
    assert len(client.import_decisions(path, dataset="b").decisions) == 2
    assert not client.import_decisions(path, dataset="b").decisions
    senses = client.senses("bass", dataset="b").senses
    assert [(s.label, s.items) for s in senses] == [("低音", 29), ("bait", 21)]


@pytest.mark.parametrize("content", [b"", b"\xff", b"3", b'{"x": 1}', b'{"decisions": [{}]}'])
def test_a_bad_file_is_named(client, tmp_path, content):
    with pytest.raises(NotFoundError, match=r"bad\.json"):
        client.import_decisions(path := tmp_path / "bad.json", dataset="d")
    path.write_bytes(content)
    with pytest.raises(InvalidArgumentError, match=r"bad\.json"):
        client.import_decisions(path, dataset="d")
