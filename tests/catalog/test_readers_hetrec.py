import zipfile

import pytest

from tagsense.catalog.readers import files, read, read_friendships
from tagsense.core.errors import InvalidArgumentError

LASTFM = {
    "tags.dat": 'tagID\ttagValue\r\n1\tcafé\r\n2\t"live\r\n'.encode("latin-1"),
    "user_taggedartists.dat": b"userID\tartistID\ttagID\tday\n7\t5\t2\t1\n7\t5\t9\t1\n8\t5\t1\t1\n",
    "artists.dat": 'id\tname\turl\n5\t"Žena" 日\tx\n'.encode(),
    "user_friends.dat": b"userID\tfriendID\r\n7\t8\r\n",
}


def folder_of(path, members):
    for name, contents in members.items():
        (path / name).write_bytes(contents)
    return path


def zip_of(path, members, inner=""):
    with zipfile.ZipFile(path / "set.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(inner + name, contents)
    return path / "set.zip"


@pytest.mark.parametrize("pack", [folder_of, zip_of, lambda *given: zip_of(*given, "inner/")])
def test_a_folder_or_a_zip(tmp_path, pack):
    collection = read(pack(tmp_path, LASTFM))
    assert collection.assignments.rows() == [("7", "5", '"live'), ("8", "5", "café")]
    assert collection.titles.rows() == [("5", '"Žena" 日')]
    assert collection.friendships.rows() == [("7", "8")]
    assert collection.rows_read == 3
    assert collection.skipped == {"tag id missing from tags.dat": 1}


def test_one_of_its_files_points_to_the_folder(tmp_path):
    with pytest.raises(InvalidArgumentError, match="set's folder or zip"):
        read(folder_of(tmp_path, LASTFM) / "user_taggedartists.dat")


@pytest.mark.parametrize(
    ("stem", "item", "titles", "contents"),
    [
        ("bookmarks", "bookmarkID", "bookmarks.dat", "id\tmd5\ttitle\turl\n5\tf\tAmélie\tu\tx\n"),
        ("movies", "movieID", "movies.dat", "id\ttitle\timdbID\n5\tAmélie\t1\n"),
    ],
)
def test_the_other_official_layouts(tmp_path, stem, item, titles, contents):
    rows = f"userID\t{item}\ttagID\ttimestamp\n7\t5\t1\t0\n".encode()
    members = {
        "tags.dat": b"id\tvalue\n1\tnull\n",
        f"user_tagged{stem}.dat": rows,
        f"user_tagged{stem}-timestamps.dat": rows,
        titles: contents.encode("latin-1"),
    }
    collection = read(zip_of(tmp_path, members))
    assert collection.assignments.rows() == [("7", "5", "null")]
    assert collection.titles.rows() == [("5", "Amélie")]
    assert not collection.skipped


@pytest.mark.parametrize("pack", [folder_of, zip_of])
@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("tags.dat", None, r"tags\.dat: the file is missing"),
        ("tags.dat", b"", r"tags\.dat: the file is empty"),
        ("tags.dat", b"1\tx\n", "no tagID or id column"),
        ("tags.dat", b"id\tvalue\n1\tx\n1\ty\n", "tag id 1 more than once"),
        ("user_friends.dat", b"userID\tfriendID\n\n7\n", r"friends\.dat: line 3 should have 2"),
        ("user_taggedartists.dat", None, "not a HetRec 2011 set"),
        ("user_taggedmovies.dat", b"x", "more than one HetRec set"),
    ],
)
def test_a_broken_set(tmp_path, pack, name, contents, cause):
    members = {
        key: value for key, value in (LASTFM | {name: contents}).items() if value is not None
    }
    with pytest.raises(InvalidArgumentError, match=cause):
        read(pack(tmp_path, members))


def test_a_truncated_zip(tmp_path):
    path = zip_of(tmp_path, LASTFM)
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(InvalidArgumentError, match=r"set\.zip: the archive is truncated"):
        read(path)


def test_the_limit_holds_inside_a_zip(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 40)
    with pytest.raises(InvalidArgumentError, match="more than 40 bytes"):
        read(zip_of(tmp_path, LASTFM))


@pytest.mark.parametrize(
    ("name", "assignments", "friendships", "titles"),
    [
        ("movielens", 47_957, 0, 0),
        ("delicious", 271_417, 15_328, 0),
        ("lastfm", 186_479, 25_434, 17_632),
    ],
)
def test_real_sets(data, name, assignments, friendships, titles):
    collection = read(data / f"hetrec-{name}")
    assert collection.rows_read == collection.assignments.height == assignments
    assert (collection.friendships.height, collection.titles.height) == (friendships, titles)


def test_real_contacts_read_alone(data):
    folder = data / "hetrec-delicious"
    assert read_friendships(folder / "user_contacts.dat").equals(read(folder).friendships)
