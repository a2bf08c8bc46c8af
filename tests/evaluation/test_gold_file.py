import gzip

import polars as pl
import pytest

from tagsense.core.errors import InvalidArgumentError
from tagsense.evaluation import gold, gold_file


def test_columns_come_in_any_case_and_order(tmp_path):
    path = tmp_path / "gold.tsv.gz"
    path.write_bytes(gzip.compress(b"Sense\tnote\tTAG\tUser ID\tItem\n1.10\tx\t Salt\t\t007\n"))
    received = gold.from_batches(gold_file.to_batches(gold_file.read(path)))
    assert received.to_dicts() == [{"item": "007", "tag": "salt", "sense": "1.10", "user": ""}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("item,tag\n1,a\n", "line 1 has no sense column"),
        ("item,tag,sense,Sense\n1,a,b,c\n", "more than one sense column"),
        ("item,tag,sense\n", "no rows"),
        ("item,tag,sense\n1,a,b\n2,a\n", "line 3 has 2 cells"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, text, message):
    (tmp_path / "gold.csv").write_text(text)
    with pytest.raises(InvalidArgumentError, match=rf"gold\.csv: .*{message}"):
        gold_file.read(tmp_path / "gold.csv")


def test_batches_are_small_however_wide_the_rows():
    items = [f"{number}{'é' * 3000}" for number in range(1000)] + ["x" * 5_000_000]
    batches = list(gold_file.to_batches(pl.DataFrame({"item": items, "tag": "a", "sense": "b"})))
    assert max(batch.ByteSize() for batch in batches) < 1_200_000
    assert gold.from_batches(batches)["item"].to_list() == [item[:4097] for item in items]
