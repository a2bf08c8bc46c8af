import bz2
import csv
import gzip
import io
import json
import lzma
import zipfile

import polars as pl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from tagsense.catalog.readers import ReadOptions, combine, files, read, read_aliases, read_files
from tagsense.core.errors import InvalidArgumentError


def as_text(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def as_excel(*sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def as_parquet(rows):
    file = io.BytesIO()
    pl.DataFrame(rows[1:], rows[0], orient="row").write_parquet(file)
    return file.getvalue()


def records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return file.getvalue()


WRITERS = {
    "csv": as_text,
    "tsv": lambda rows: as_text(rows, "\t", "utf-16"),
    "windows": lambda rows: as_text([["My tags"], [], *rows], ";", "cp1252"),
    "excel": lambda rows: as_excel([["Notes"]], [["My tags"], [], *rows]),
    "parquet": as_parquet,
    "json": lambda rows: json.dumps(records(rows), indent=1).encode("utf-16"),
    "wrapped": lambda rows: json.dumps({"count": 1, "results": records(rows)}).encode(),
    "jsonl": lambda rows: "\r\n\n".join(map(json.dumps, records(rows))).encode("utf-8-sig"),
}
PACKERS = [
    bytes,
    gzip.compress,
    bz2.compress,
    lambda data: lzma.compress(data, preset=0),
    lambda data: zipped({"a/b.csv": data, "README.txt": "", "__MACOSX/b.csv": ""}),
]
JOINERS = [", ".join, ";".join, "|".join, json.dumps, lambda tags: f"<{'><'.join(tags)}>"]
WORDS = st.sampled_from(["007", "null", "NA", "café", "1.10", "c++", "a", 'say "hi"', "new york"])
POSTS = st.dictionaries(
    st.tuples(WORDS, WORDS), st.lists(WORDS, min_size=2, max_size=4), min_size=1, max_size=5
)


@pytest.fixture
def saved(tmp_path):
    def save(contents, name="file"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return tmp_path / name

    return save


@pytest.mark.parametrize("kind", WRITERS)
@settings(max_examples=4)
@given(POSTS, st.sampled_from([("user", "item"), ("userId", "movieId"), ("Owner", "URL")]))
def test_a_folksonomy_comes_back_from_every_format(saved, kind, posts, names):
    expected = [(*post, tag) for post, tags in posts.items() for tag in tags]
    joiners = JOINERS + [list] * (kind in ("parquet", "json", "wrapped", "jsonl"))
    spellings = [[(*names, "tag"), *expected]] + [
        [("Labels", *names), *((join(tags), *post) for post, tags in posts.items())]
        for join in joiners
    ]
    for number, rows in enumerate(spellings):
        pack = PACKERS[(number + len(expected)) % len(PACKERS)]
        found = read(saved(pack(WRITERS[kind](rows)))).assignments
        assert found.select(pl.all().str.strip_chars()).rows() == expected


@pytest.mark.parametrize("kind", ["excel", "parquet", "json"])
def test_numbers_and_titles(saved, kind):
    collection = read(saved(WRITERS[kind]([("user", "item", "tag", "title"), (1, 20, 1984, "T")])))
    assert collection.assignments.rows() == [("1", "20", "1984")]
    assert collection.titles.rows() == [("20", "T")]


@pytest.mark.parametrize(
    "members",
    [
        {"tags.dat": "1::5::a::b:::99\r\n\r\n", "movies.dat": "5::X: Y (1995)::Drama|War\n"},
        {
            "tags.csv": "userId,movieId,tag,timestamp\n1,5,a::b:,99\n",
            "movies.csv": "movieId,title,genres\n5,X: Y (1995),Drama\n",
            "ratings.csv": "userId,movieId,rating\n",
        },
    ],
)
def test_movielens_finds_its_titles(saved, members):
    tags, *_ = [saved(contents, f"ml/{name}") for name, contents in members.items()]
    archive = saved(zipped({f"ml/{name}": contents for name, contents in members.items()}))
    for path in (tags, tags.parent, archive):
        collection = read(path)
        assert collection.assignments.rows() == [("1", "5", "a::b:")]
        assert collection.titles.rows() == [("5", "X: Y (1995)")]


def test_pocket_parts_are_one_export_split_at_bars(saved):
    header = "title,url,time_added,tags,status\n"
    parts = {
        "part_000000.csv": header + 'T,u,1,"a, b",x',
        "part_000001.csv": header + "U,v,1,c|d,x",
    }
    collection = combine(read_files([saved(zipped(parts))], ReadOptions()))
    assert collection.assignments.rows() == [
        (None, "u", "a, b"),
        (None, "v", "c"),
        (None, "v", "d"),
    ]


@pytest.mark.parametrize(
    ("names", "choice", "users"),
    [
        (["ana.b.csv.gz", "bo.csv"], None, ["ana.b", "bo"]),
        (["ana/t.csv", "bo/t.csv"], None, ["ana/t.csv", "bo/t.csv"]),
        (["ana.csv", "bo.csv"], False, [None, None]),
        (["ana.csv"], None, [None]),
        (["ana.csv"], True, ["ana"]),
    ],
)
def test_users_are_named_after_files(saved, names, choice, users):
    paths = [saved("item,tag\n1,a\n", name) for name in names]
    collection = combine(read_files(paths, ReadOptions(), choice))
    assert collection.assignments["user"].to_list() == users
    assert collection.rows_read == len(names)


GOOD = [("item", "tag"), ("1", "a")]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("item,tags\n1,\n2, \n", "no tags in any row"),
        ('{"item": 1, "tag": "a"}\n{"item": 2,\n', "line 3, column 1 is not valid JSON"),
        ('[{"item": 1, "tags": ["a"]}, {"item": 2, "tags": [["a"]]}]', "'tags' in record 2"),
        ('[{"item": 1, "tag": "\\ud800"}]', "surrogate"),
        ('[{"item": 1, "tags": ["\\ud800"]}]', "surrogate"),
        ('[{"item": 1, "tag": "a"}, 3]', "record 2 is not an object"),
        ('[{"item": 1}]', "no tag column, only 'item'"),
        ("[]", "no records"),
        ("[" * 100_000, "more than 64 levels"),
        ("1::5::a::9\n1::5\n", "line 2 is not user::movie::tag::time"),
        (as_parquet(GOOD)[:-9], "truncated"),
        (as_parquet([("item", "tag"), ("1", {"a": 1})]), "column 'tag' holds"),
        (as_excel(GOOD)[:-40], "truncated"),
        (as_excel([[], ("item", "topic")]), "row 2 of sheet 'Sheet1' has no tag column"),
        (as_excel([]), "empty"),
        (as_excel(GOOD[:1]), "no rows below the header in row 1"),
        (bz2.compress(as_text(GOOD))[:-9], "truncated"),
        (lzma.compress(as_text(GOOD), preset=0)[:-9], "truncated"),
        (zipped({"a.csv": "", "b.csv": ""}), r"several files \(a.csv, b.csv\)"),
        (zipped({"a.csv": "item,tag\n1\n"}), "a.csv: line 2"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_named_with_its_cause(saved, contents, cause):
    with pytest.raises(InvalidArgumentError, match=f"^Cannot read .*file.*{cause}"):
        read_files([saved(contents)], ReadOptions())


def test_brackets_in_text_are_not_nesting(saved):
    tags = ["\\", '"' + "[" * 99]
    path = saved(json.dumps({"item": 1, "tags": tags}))
    assert read(path).assignments["tag"].to_list() == tags


@pytest.mark.parametrize("pack", PACKERS)
def test_the_limit_holds_however_it_is_packed(saved, monkeypatch, pack):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InvalidArgumentError, match="more than 1,000 bytes"):
        read(saved(pack(as_text(GOOD * 200))))


def test_the_format_can_be_named(saved):
    path = saved("[] my tags\nitem,tag\n1,a\n")
    assert read(path, ReadOptions(format="CSV")).assignments.rows() == [(None, "1", "a")]
    with pytest.raises(InvalidArgumentError, match="not one of csv, excel"):
        read(path, ReadOptions(format="word"))


def test_broken_json_is_known_by_its_name(saved):
    with pytest.raises(InvalidArgumentError, match="line 1, column 1 is not valid JSON"):
        read(saved("// mine\n[]", "a.json"))


def test_a_sheet_with_empty_columns(saved):
    path = saved(as_excel([(None, "item", None, "tag", "user"), (None, "1", None, "a")], []))
    assert read(path).assignments.rows() == [(None, "1", "a")]


def test_aliases(saved):
    path = saved("Tag;Alias;score\nblog;blogs;1\nblog;weblog;\n")
    assert read_aliases(path).rows() == [("blog", "blogs"), ("blog", "weblog")]
    with pytest.raises(InvalidArgumentError, match="header tag,alias"):
        read_aliases(saved("blog,blogs\n"))


def dictionaries(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_real_movielens(data):
    folder = data / "movielens-small"
    collection = read(folder)
    tags, movies = dictionaries(folder / "tags.csv"), dictionaries(folder / "movies.csv")
    assert (len(tags), len(movies)) == (3_683, 9_742)  # as its README says
    assert collection.assignments.rows() == [(r["userId"], r["movieId"], r["tag"]) for r in tags]
    assert collection.titles.rows() == [(r["movieId"], r["title"]) for r in movies]


@pytest.mark.parametrize(("name", "mark"), [("pocket", "|"), ("raindrop", ",")])
def test_real_bookmark_tables(data, name, mark):
    (path,) = (data / "exports" / name).glob("*.csv")
    collection, rows = read(path), dictionaries(path)
    expected = [(None, r["url"], tag or None) for r in rows for tag in r["tags"].split(mark)]
    assert collection.assignments.rows() == expected
    assert collection.titles.rows() == [(r["url"], r["title"]) for r in rows]
