import json
from zipfile import ZipFile

import pytest

from tagsense.catalog.readers import read_likes, read_user_likes
from tagsense.core.errors import InvalidArgumentError

GARBLED = "Café 東京".encode().decode("latin-1")
LIKED = json.dumps({"page_likes_v2": [{"name": GARBLED, "timestamp": 1}, {"name": "Owls"}]})
FOLLOWED = json.dumps(
    {"pages_followed_v2": [{"title": "x", "data": [{"name": "Owls"}]}, {"title": "Bats"}]}
)


def write(folder, name, contents):
    path = folder / name
    if isinstance(contents, dict):
        with ZipFile(path, "w") as archive:
            for member, text in contents.items():
                archive.writestr(member, text)
    else:
        path.write_text(contents, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("name", "contents", "likes"),
    [
        ("a.json", LIKED, ["Café 東京", "Owls"]),
        ("a.json", FOLLOWED, ["Owls", "Bats"]),
        ("a.json", '{"data": [{"id": "1", "name": "Café"}, {"id": "2"}]}', ["Café"]),
        ("a.json", '{"name": "Ana", "likes": {"data": [{"name": "U2\\ud83d"}]}}', ["U2"]),
        (
            "a.zip",
            {
                "x/pages/pages_you've_liked.json": LIKED,
                "x/pages/pages_and_profiles_you_follow.json": FOLLOWED,
                "x/likes_and_reactions.json": "[]",
            },
            ["Owls", "Bats", "Café 東京"],
        ),
        ("a.csv", 'id,Name\n1,"Earth, Wind"\n2,\n', ["Earth, Wind"]),
        ("a.csv", '"Earth, Wind"\nOwls\n', ["Earth, Wind", "Owls"]),
        ("a.csv", "My likes\n\nuser,like\nana,Owls\n", ["Owls"]),
        ("a.tsv", "user\tlike\nana\tOwls\n", ["Owls"]),
        ("a.txt", "Page, Plant\r\n\r\n Owls \r\nOwls", ["Page, Plant", "Owls"]),
        ("a", "[adult swim]\n<3", ["[adult swim]", "<3"]),
    ],
)
def test_one_persons_likes(tmp_path, name, contents, likes):
    assert read_likes(write(tmp_path, name, contents)) == likes


@pytest.mark.parametrize(
    ("name", "contents", "message"),
    [
        ("a.html", "<html><body>Owls", "Format set to JSON"),
        ("a.zip", {"pages/pages_you_ve_liked.html": "<html>"}, "Format set to JSON"),
        ("a.zip", {"posts.json": "[]"}, "several zips"),
        ("a.zip", "not a zip", "damaged"),
        ("a.json", '[{"label_values": []}]', "keys are 'label_values'"),
        ("a.json", '{"data": [3]}', "not a list of pages"),
        ("a.json", LIKED[:-3], "not valid JSON"),
        ("a.json", '{"data": []}', "no likes"),
        ("a.csv", "ana,Owls\n", "not a header"),
        ("a.csv", "user,like\nana,Owls\nbo,Bats\n", "2 users"),
    ],
)
def test_errors_name_the_file_and_the_cause(tmp_path, name, contents, message):
    with pytest.raises(InvalidArgumentError, match=f"Cannot read .*{name}: .*{message}"):
        read_likes(write(tmp_path, name, contents))


def test_likes_belong_to_the_user_column_or_to_the_named_user(tmp_path):
    table = write(tmp_path, "a.csv", "like;userId\nOwls;ana\nBats;bo\n")
    own = write(tmp_path, "a.json", FOLLOWED)
    assert read_user_likes(table).rows() == [("ana", "Owls"), ("bo", "Bats")]
    assert read_user_likes(own, "cy").rows() == [("cy", "Owls"), ("cy", "Bats")]
    with pytest.raises(InvalidArgumentError, match="leave out --user"):
        read_user_likes(table, "cy")
    with pytest.raises(InvalidArgumentError, match="whose likes"):
        read_user_likes(own)
