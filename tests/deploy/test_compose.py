import json
import os
import re

import httpx

from tests.deploy.stack import ROOT, compose_services, output
from tests.support import WORKED_EXAMPLE, run, write_rows


def test_one_port_is_published_and_only_on_loopback():
    services = compose_services(TAGSENSE_PORT="6000")
    published = [
        (name, port["host_ip"], port["published"])
        for name, service in services.items()
        for port in service.get("ports", [])
    ]
    assert published == [("contextualisation", "127.0.0.1", "6000")]
    assert all(service["read_only"] for service in services.values())


def test_only_web_distance_is_given_the_providers_key():
    services = compose_services(TAGSENSE_SERPAPI_KEY="hush")
    assert [name for name, service in services.items() if "hush" in str(service)] == [
        "web-distance"
    ]


def test_the_builder_gets_every_file_that_the_recipe_names():
    wanted = re.findall(r"deploy/[\w.]+", (ROOT / "deploy/Dockerfile").read_text())
    kept = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    sent = {path for pattern in kept for path in ROOT.glob(pattern)}
    assert {ROOT / name for name in [*wanted, "requirements.lock", "README.md"]} <= sent


def test_the_entry_point_copies_the_kernels_and_prefers_a_given_token(tmp_path):
    (tmp_path / "kernels").mkdir()
    (tmp_path / "kernels/index").touch()
    program = tmp_path / "tagsense"
    program.write_text('#!/bin/sh\necho "$TAGSENSE_TOKEN" "$@"\n')
    program.chmod(0o755)
    environment = {
        "PATH": f"{tmp_path}{os.pathsep}{os.defpath}",
        "IMAGE_KERNELS": "kernels",
        "NUMBA_CACHE_DIR": "cache",
        "TOKEN_FILE": "token",
        "TAGSENSE_TOKEN": "given",
    }
    command = [ROOT / "deploy/entrypoint.sh", "serve"]
    assert output(command, env=environment, cwd=tmp_path) == "given serve\n"
    assert (tmp_path / "cache/index").exists()


def test_the_demo_is_ready(stack):
    assert stack.cli("resolve", "sf", "-d", "demo", "--user", "ben").startswith("sf|")


def test_one_address_imports_and_queries(stack):
    write_rows(stack.folder / "tags.csv", WORKED_EXAMPLE)
    stack.cli("import", "tags.csv", "--name", "papers")
    similar = json.loads(stack.cli("similar", "research", "-d", "papers", "--json"))
    assert {row["tag"] for row in similar["neighbours"]} == {"conference", "recommender"}
    senses = stack.cli("senses", "research", "-d", "papers", "--method", "ctag", "--json")
    assert json.loads(senses)["senses"]
    assert (stack.folder / "data/datasets/papers").is_dir()


def test_the_cluster_profile_builds_what_the_services_then_serve(stack):
    write_rows(stack.folder / "unbuilt.csv", WORKED_EXAMPLE)
    stack.cli("import", "unbuilt.csv", "--no-build")
    stack.build_on_cluster("-d", "unbuilt")
    assert json.loads(stack.cli("senses", "research", "-d", "unbuilt", "--json"))["senses"]


def test_web_distance_asks_the_given_wiki_once(stack, wiki):
    for tags in [("horse", "rider"), ("rider", "horse")]:
        assert ": 0.443" in stack.cli("distance", *tags)
    assert len(wiki.queries) == 3
    assert "web distance" in stack.cli("correlate", "-d", "demo", "--in", "demo", "--pairs", "20")


def test_a_caller_without_the_generated_token_is_refused(stack):
    assert re.fullmatch(r"[0-9a-f]{48}\n", (stack.folder / "token/value").read_text())
    refusal = run("datasets", "--server", stack.address("contextualisation"), status=1)
    assert "token" in refusal.stderr.lower()


def test_the_services_reach_redis_and_offer_the_documented_metrics(stack):
    stack.cli("senses", "sf", "-d", "demo", "--method", "ctag")
    metrics = httpx.get(f"http://{stack.address('clustering', 9464)}/metrics", trust_env=False).text
    assert "tagsense_redis_up 1" in metrics
    for name in re.findall(r"`(tagsense_\w+)`", (ROOT / "docs/deployment.md").read_text()):
        assert name in metrics
