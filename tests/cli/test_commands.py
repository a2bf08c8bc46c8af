import subprocess
import sys
from xml.etree import ElementTree

import networkx as nx
import pytest
from click.testing import CliRunner

from tagsense.cli.group import tagsense
from tagsense.client import TagsenseError
from tests.support import WORKED_EXAMPLE, read_rows, run, run_json, write_rows

pytestmark = pytest.mark.usefixtures("demo")


def test_from_a_file_to_an_export(tmp_path):
    path = write_rows(
        tmp_path / "my tags.csv", [*WORKED_EXAMPLE, WORKED_EXAMPLE[0], ("a", "b", "")]
    )
    imported = run("import", path, home=tmp_path)
    assert "Read 11 rows: 1 merged as repeats, 1 skipped" in imported.stdout
    assert "Finding senses" in imported.stderr
    (dataset,) = run_json("datasets", home=tmp_path)["datasets"]
    counts = [dataset[key] for key in ("name", "users", "items", "tags", "assignments")]
    assert counts == ["my-tags", 2, 3, 3, 9]
    similar = run_json("similar", "research", "--metric", "dice", home=tmp_path)
    assert similar["neighbours"][0] == {"tag": "recommender", "weight": 0.8}
    assert "4.50 ± 0.50" in run("stats", home=tmp_path).stdout
    assert "3 senses of 3 tags" in run("build", "--method", "ctag", "--t1", 3, home=tmp_path).stdout
    run("export", tmp_path / "out.csv", home=tmp_path)
    header = list(read_rows(tmp_path / "out.csv")[0])
    assert header == ["user", "item", "tag", "sense", "sense_id", "context", "confidence"]
    run("remove", "my-tags", home=tmp_path)
    assert run_json("datasets", home=tmp_path)["datasets"] == []


def test_json_shows_default_values():
    reply = run_json("resolve", "sf", "--method", "ctag", "--profile", "books=0.3,sci-fi=0.7")
    assert (reply["unknown_tags"], reply["no_evidence"], reply["matches"][-1]["score"]) == (
        [],
        False,
        0,
    )
    assert reply["matches"][0]["sense"]["contexts"] == []


def test_notes_go_to_standard_error():
    done = run("resolve", "sf", "--profile", "zyzzyva")
    assert done.stdout.startswith("sf|")
    assert "no evidence" in done.stderr
    assert "zyzzyva" in done.stderr
    assert "sf|" in run("contextualise", "--user", "ana").stdout


def test_ctag_xml():
    profile = ["--profile", "books=0.3,sci-fi=0.7"]
    root = ElementTree.fromstring(
        run("resolve", "sf", "--method", "ctag", *profile, "--xml").stdout
    )
    assert (root.tag, root.get("dataset")) == ("tag_contextualization_results", "demo")
    weights = {
        e.text: e.get("weight") for e in root.findall("tag[@value='sf']/profile/profile_tag")
    }
    assert weights == {"books": "0.3", "sci-fi": "0.7"}
    contexts = root.findall("tag/contexts/context")
    assert contexts
    for context in contexts:
        assert {tag.text for tag in context.findall("context_tag")} & weights.keys()


def test_graphml(tmp_path):
    run("graph", "sf", tmp_path / "sf.graphml", "--method", "ctag")
    graph = nx.read_graphml(tmp_path / "sf.graphml")
    assert nx.is_connected(graph)
    assert graph.degree["sf"] >= 20
    assert graph.nodes["sci-fi"]["sense"] != graph.nodes["california"]["sense"]


def test_users_text_stays_text(tmp_path):
    odd = ["[bold]<b>&", "\x1b[31mred"]
    rows = [("u", item, tag) for item in "ij" for tag in ["plain", *odd]]
    run("import", write_rows(tmp_path / "a.csv", rows), home=tmp_path)
    shown = run("similar", "plain", home=tmp_path).stdout
    assert "[bold]<b>&" in shown
    assert "\\x1b[31mred" in shown
    xml = run("resolve", "plain", "--item", "i", "--xml", home=tmp_path).stdout
    assert "[bold]<b>&" in {tag.text for tag in ElementTree.fromstring(xml).iter("profile_tag")}
    assert len(nx.parse_graphml(run("graph", "plain", home=tmp_path).stdout)) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["senses", "kalifornia"], "Close matches: 'california'"),
        (["senses", "sf", "-d", "dmeo"], "Close matches: 'demo'"),
        (["import", "/no/such.csv"], "such.csv"),
        (["export", "/no/such/out.csv"], "Cannot write /no/such/out.csv"),
        (["contextualise"], "--profile"),
        (["fetch", "delicios"], "Close matches: 'delicious'"),
    ],
)
def test_errors_name_their_cause(arguments, message):
    done = run(*arguments, status=1)
    assert message in done.stderr
    assert not done.stdout


def here(*arguments):
    """In this process, which is quicker than `run`."""
    return CliRunner().invoke(tagsense, arguments, catch_exceptions=False)


def test_the_help_groups_the_commands_and_cuts_none_short():
    commands = here("--help").stdout.partition("Datasets:\n")[2]
    assert all(f"  {name} " in commands for name in tagsense.list_commands(None))
    assert "..." not in commands


def test_senses_show_their_ids():
    assert "sf#2" in here("senses", "sf").stdout


def test_a_dash_is_not_taken_for_a_file_name():
    assert "/dev/stdout" in here("export", "-").stderr


def test_a_service_can_be_named_as_status_spells_it():
    context = tagsense.get_command(None, "serve").make_context("serve", ["web_distance"])
    assert context.params["services"] == ("web-distance",)


def test_an_unknown_name_says_which_dataset_was_the_default(client, tmp_path, monkeypatch):
    client.import_file(write_rows(tmp_path / "a.csv", WORKED_EXAMPLE), name="mine", build=False)
    monkeypatch.setenv("TAGSENSE_HOME", str(tmp_path / "home"))
    with pytest.raises(TagsenseError, match=r"no tag 'sf'\. The dataset is 'mine'; -d"):
        here("similar", "sf")
    with pytest.raises(TagsenseError, match=r"no tag 'sf'\.$"):
        here("similar", "sf", "-d", "mine")


def test_a_query_loads_nothing_heavy():
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "tagsense.cli",
        "resolve",
        "sf",
        "--user=ana",
    ]
    trace = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in trace.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"numba", "polars", "scipy", "grpc", "networkx", "textual"}
