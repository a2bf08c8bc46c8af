"""The protos' style, and the examples of docs/grpc.md exactly as they are written."""

import os
import re
import sys

import pytest

from tests.deploy.stack import ROOT, output, require


def examples(language):
    page = (ROOT / "docs/grpc.md").read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


@pytest.fixture
def environment(stack):
    return os.environ | {
        "TAGSENSE_SERVER": stack.address("contextualisation"),
        "TAGSENSE_TOKEN": (stack.folder / "token/value").read_text().strip(),
        "no_proxy": "127.0.0.1",
    }


def test_the_protos_follow_the_standard_rules():
    output([require("buf"), "lint"], cwd=ROOT / "protos")


def test_the_examples_with_generated_stubs(environment):
    printed = output([sys.executable, "-c", "\n".join(examples("python"))], env=environment)
    assert re.search(r"^java\|.*(coffee|espresso|roast)", printed, re.MULTILINE)
    assert re.search(r"^sf\|\S+ sf\|", printed, re.MULTILINE)
    assert {"demo", "mine", "java has 2", "jvm has 1"} <= set(printed.splitlines())


def test_the_examples_with_grpcurl(environment):
    (script,) = [block for block in examples("sh") if block.startswith(require("grpcurl"))]
    printed = output(["sh", "-ec", script], env=environment)
    assert "tagsense.v1.CatalogService" in printed
    assert '"contextualised": "sf|' in printed
