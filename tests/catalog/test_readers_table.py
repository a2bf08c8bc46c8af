import csv
import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagsense.catalog.readers import ReadOptions, files, read, read_friendships
from tagsense.core.errors import InvalidArgumentError

CLEAN = "user,item,tag\nana,007,café\nbo,NA,null\n"
ROWS = [("ana", "007", "café"), ("bo", "NA", "null")]


@pytest.fixture
def saved(tmp_path):
    def save(contents):
        path = tmp_path / "tags.csv"
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    return save


@pytest.mark.parametrize(
    "contents",
    [
        CLEAN,
        CLEAN.rstrip(),
        gzip.compress(CLEAN.encode(), mtime=0),
        *(CLEAN.replace(",", mark) for mark in ";\t|"),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\n\n", ",\n", "\n,,\n \n")),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        "My tags, 2024\n\n" + CLEAN,
        "sep=:\n" + CLEAN.replace(",", ":"),
        " Tag ,when,movieId,User ID\ncafé,1,007,ana\nnull,,NA,bo\n",
        'user,url,tag,note\nana,007,café,"two\nlines"\nbo,NA,null,5" disk\n',
        '"user", "item", "tag"\n"ana", "007" , "café" \n"bo", "NA", "null"\n',
        ",user,item,tag\n0,ana,007,café\n1,bo,NA,null\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, contents):
    collection = read(saved(contents))
    assert collection.assignments.columns == ["user", "item", "tag"]
    assert collection.assignments.rows() == ROWS
    assert collection.rows_read == 2


def test_cleaning_is_left_to_the_catalog(saved):
    collection = read(saved("item,tag\n1, A b\n1, A b\n2,\n"))
    assert collection.assignments.rows() == [(None, "1", " A b")] * 2 + [(None, "2", None)]
    assert "--user-column" in collection.notes[0]


@pytest.mark.parametrize(
    ("cell", "tags", "how"),
    [
        ("a b,,c, ", ["a b", "c"], "each comma"),
        ("a b;c", ["a b", "c"], "each semicolon"),
        ("|a|b|", ["a", "b"], "each bar"),
        ("a b", ["a b"], "one tag"),
        ("<python><c++>", ["python", "c++"], "angle brackets"),
        ("""['a, b', "it's", 'c\\'d']""", ["a, b", "it's", "c'd"], "Python"),
        ("['a' 'b']", ["a", "b"], "Python"),
        ('["a, b", 1.10, ""]', ["a, b", "1.10"], "JSON"),
        ('{a b,"c, \\"d\\"",e}', ["a b", 'c, "d"', "e"], "inside brackets"),
        ("{'80s, rock 'n' roll}", ["'80s", "rock 'n' roll"], "inside brackets"),
        ("[a, b c]", ["a", "b c"], "inside brackets"),
        ("{'a', 'b, c'}", ["a", "b, c"], "inside brackets"),
        ("{}", [None], "inside brackets"),
        ('"a b\nc"', ["a b", "c"], "each newline"),
        ("科幻、小说", ["科幻", "小说"], "each '、'"),
        ("a", ["a"], "one tag"),
        (",", [None], "each comma"),
        ("[]", [None], "JSON"),
    ],
)
def test_tag_lists(saved, cell, tags, how):
    collection = read(saved(f"user\titem\tTags\nana\t1\t{cell}\nana\t2\t\n"))
    assert collection.assignments.rows() == [*(("ana", "1", t) for t in tags), ("ana", "2", None)]
    assert collection.rows_read == 2
    (note,) = (note for note in collection.notes if "--tag-separator" in note)
    assert how in note


@pytest.mark.parametrize(
    ("cells", "tags", "how"),
    [
        (["science fiction", "san francisco", "books"] * 2, None, "--tag-separator space"),
        (["new york", "new zealand", "san francisco"], None, "--tag-separator space"),
        (["a  b", "b c", "a"], ["a", "b", "b", "c", "a"], "each space"),
    ],
)
def test_spaces_split_only_words_that_recombine(saved, cells, tags, how):
    collection = read(saved("item,tags\n" + "".join(f"{i},{c}\n" for i, c in enumerate(cells))))
    assert collection.assignments["tag"].to_list() == (tags or cells)
    assert how in collection.notes[-1]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\t\n\n"])
@pytest.mark.parametrize("tags", [['"foo', "b", 'bar"'], ['"great" movie', '"b"'], ['"']])
def test_quotes_in_an_unquoted_tsv_are_text(saved, tags, end):
    collection = read(saved("item\ttag\n" + "".join(f"1\t{tag}{end}" for tag in tags)))
    assert collection.assignments["tag"].to_list() == tags
    assert "Kept quotes" in collection.notes[-1]


@pytest.mark.parametrize("mark", ",\t")
@pytest.mark.parametrize("start", ["", "\ufeff"])
@pytest.mark.parametrize("part", [CLEAN, CLEAN.replace("user", '"user"')])
def test_a_repeated_header_is_skipped_and_counted(saved, part, start, mark):
    collection = read(saved((start + part.replace(",", mark)) * 2))
    assert collection.assignments.rows() == ROWS * 2
    assert (collection.rows_read, collection.skipped) == (5, {"repeated header line": 1})


def test_only_an_export_loses_its_apostrophes(saved):
    text = "user,item,tag,sense,sense_id,context,confidence\n'@a,'-1,'=x,,,,\n'\tb,'+2,'80s,,,,\n"
    assert read(saved(text)).assignments.rows() == [("@a", "-1", "=x"), ("\tb", "+2", "'80s")]
    assert read(saved(text.replace("context", "x"))).assignments.row(0) == ("'@a", "'-1", "'=x")


def test_numbered_users_are_not_a_header(saved):
    assert read_friendships(saved("user1,user2\nuser2,user3\n")).height == 2


def test_a_first_cell_is_not_taken_for_compressed_data(saved):
    assert read(saved("tag,item\nx^2,1\n")).assignments.rows() == [(None, "1", "x^2")]


def test_one_list_separator_serves_the_whole_file(saved):
    collection = read(saved('item,tags\n1,"a,b"\n2,new york\n'))
    assert collection.assignments["tag"].to_list() == ["a", "b", "new york"]


def test_lists_in_a_column_of_single_tags_are_noted(saved):
    assert "--tag-separator" in read(saved('user,item,tag\nu,1,"a,b"\n')).notes[-1]


def test_options_override_every_guess(saved):
    options = ReadOptions("кто", "что", "чем", ":", "/", "cp1251")
    collection = read(saved("кто:что:чем:tag\n1:1:щи/юг мыс:x\n".encode("cp1251")), options)
    assert collection.assignments.rows() == [("1", "1", "щи"), ("1", "1", "юг мыс")]


def test_guesses_are_noted(saved):
    notes = " ".join(read(saved('x\nid,url,tag\n1,u,"é\ne"\n'.encode("cp1252"))).notes)
    for fact in ("'url'", "line 2", "cp1252", "span lines"):
        assert fact in notes


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("", "empty"),
        ("\ufeff\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], "truncated"),
        ("user,item,tag\n", "no rows"),
        ("user,item,topic\na,1,x\n", "line 1 has no tag column.*'topic'.*--tag-column"),
        ("ana,1,x\n", "no item column"),
        ("<!DOCTYPE html>\n<p>Sorry, not found", "XML or HTML, but neither"),
        ("item,tag,tags\n1,a,b\n", "more than one tag column"),
        (CLEAN + "cy,1\n", "line 4 has 2 cells, not 3"),
        ("user,item,tag\ncy,1\nbo,2\n", "line 2 has 2 cells, not 3"),
        ("user,item,tag\ncy,1,a,b\n", "line 2 has 4 cells, not 3"),
        ('title\nitem,tag\n1,"a\nb"\n2,a,b\n', "line 5 has 3 cells, not 2"),
        (CLEAN + 'cy,1,"a\ncy,2,b\n', "line 4 has an unclosed quote"),
        (CLEAN + 'cy,1,"a" or "b"\n', "line 4 .* text after a closing"),
        ('item,tags\n1,"a,b"\n2,c;d\n', "comma.*semicolon.*--tag-separator"),
        ("item,tags\n1,new york\n1,york\n1,new\n", "'new york' in data row 1 may be one tag"),
        ('item\ttags\n1\t["a"]\n2\t["b"\n', "data row 2 is not a JSON array"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(saved, contents, cause):
    with pytest.raises(InvalidArgumentError, match=rf"tags\.csv: .*{cause}"):
        read(saved(contents))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (ReadOptions(user_column="who"), "no column 'who'"),
        (ReadOptions(item_column="tag", tag_column="tag"), "different columns"),
        (ReadOptions(separator="::"), "--separator"),
        (ReadOptions(encoding="klingon"), "not a known"),
        (ReadOptions(encoding="ascii"), "not ascii"),
    ],
)
def test_a_bad_option_is_named(saved, options, cause):
    with pytest.raises(InvalidArgumentError, match=cause):
        read(saved(CLEAN), options)


def test_a_missing_path(tmp_path):
    with pytest.raises(InvalidArgumentError, match=r"absent\.csv: No such file"):
        read(tmp_path / "absent.csv")


def test_the_limit_is_on_the_unpacked_size(saved, monkeypatch):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InvalidArgumentError, match="more than 1,000 bytes"):
        read(saved(gzip.compress(CLEAN.encode() * 100)))


CELLS = st.text('ab0 ,;|\t"\né日\U0001f600', min_size=1, max_size=6).filter(str.strip)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(CELLS, CELLS, CELLS), min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_what_csv_writes_comes_back(tmp_path_factory, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("user", "item", "tag"), *rows])
    path = tmp_path_factory.getbasetemp() / "written.csv"
    # A line of spaces sends the file down the slower path, which must agree with the fast one.
    for ending in ("", " \n"):
        path.write_bytes((text.getvalue() + ending).encode())
        assert read(path).assignments.rows() == rows


@pytest.mark.parametrize(
    "contents",
    [
        "ana,007\nbo,NA\n",
        "user1,user2\nana,007\nuser1,user2\nbo,NA\n",
        "\nana 007\nbo NA\n",
        "User;Friend\r\nana;007\r\nbo;NA\r\n",
        "user and friend list\nfriend,user\n007,ana\nNA,bo\n",
        "userID\tcontactID\tdate_day\nana\t007\t4\nbo\tNA\t5\n",
    ],
)
def test_friendships(saved, contents):
    assert read_friendships(saved(contents)).to_dict(as_series=False) == {
        "user": ["ana", "bo"],
        "friend": ["007", "NA"],
    }


@pytest.mark.parametrize(("contents", "place"), [(CLEAN, "line 1"), ("a,b\nc\n", "line 2")])
def test_friendships_must_be_pairs(saved, contents, place):
    with pytest.raises(InvalidArgumentError, match=place):
        read_friendships(saved(contents))


@pytest.mark.parametrize(
    ("name", "rows", "assignments"),
    [
        ("collections/stackexchange.csv.gz", 1_180_292, 2_761_067),
        ("collections/citeulike.csv.gz", 239_253, 239_253),
        ("movielens-small/tags.csv", 3_683, 3_683),
    ],
)
def test_real_tables(data, name, rows, assignments):
    collection = read(data / name)
    assert (collection.rows_read, collection.assignments.height) == (rows, assignments)
