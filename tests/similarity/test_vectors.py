from tagsense.core.store import Store
from tagsense.core.version import USAGE
from tagsense.similarity import vectors


def test_a_large_vocabulary_gets_more_dimensions_and_the_same_answers(
    client, demo, tmp_path, monkeypatch
):
    monkeypatch.setattr(vectors, "_LARGE_VOCABULARY", 10)
    client.prepare_demo()
    space = Store(tmp_path / "home").open("demo").build(USAGE).usage.space
    assert space.vectors.shape[2] == vectors._MORE_DIMENSIONS
    for profile in (["books"], ["california"]):
        wide, usual = (c.resolve("sf", dataset="demo", profile=profile) for c in (client, demo))
        assert wide.contextualised == usual.contextualised != "sf"
