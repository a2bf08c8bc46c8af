import pytest

from tagsense.catalog import readers
from tagsense.core.errors import InvalidArgumentError


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("user,item,tag\na,1,café\n".encode("utf-16")[:-1], "binary or damaged"),
        (b'[{"url": "a", "tags": ["x"]}, {"ur', r"column 32 .*\(Unterminated string\)"),
    ],
)
def test_a_file_cut_short_says_so(tmp_path, data, cause):
    (path := tmp_path / "cut").write_bytes(data)
    with pytest.raises(InvalidArgumentError, match=cause):
        readers.read(path)


def test_text_among_json_lists_is_noted_and_can_be_split(tmp_path):
    path = tmp_path / "a.json"
    path.write_text('[{"item": "1", "tags": ["x"]}, {"item": "2", "tags": "a,b"}]')
    whole = readers.read(path)
    assert whole.assignments["tag"].to_list() == ["x", "a,b"]
    assert "'a,b', as one tag; to split it, use --tag-separator" in whole.notes[-1]
    split = readers.read(path, readers.ReadOptions(tag_separator="comma"))
    assert split.assignments["tag"].to_list() == ["x", "a", "b"]


def test_the_same_row_twice_is_counted_once(client, tmp_path):
    (path := tmp_path / "a.csv").write_text("user,item,tag\nu,i,tax\nu,i,tax\n")
    reply = client.import_file(path, name="d")
    assert (reply.rows_read, reply.merged, reply.dataset.assignments) == (2, 1, 1)
