"""A large synthetic collection: Zipf frequencies, topics, planted senses, and three monsters."""

import numpy as np
import polars as pl

FULL = {"assignments": 30_000_000, "tags": 300_000, "items": 3_000_000, "users": 200_000}
TAGS_PER_TOPIC, GENERAL_TAGS, PLANTED = 500, 1000, 100
CROWDED_ITEM_TAGS = 5000


def generate(path, gold_path, fraction):
    """Tag `t0` is on half the items, item `i0` has 5,000 tags, and user `u0` made a thirtieth."""
    size = {name: int(count * fraction) for name, count in FULL.items()}
    chance = np.random.default_rng(0)
    topics = (size["tags"] - GENERAL_TAGS) // TAGS_PER_TOPIC

    def zipf(count, draws):
        return ((count + 1) ** chance.random(draws)).astype(np.int32) - 1

    item_topics = (topics * chance.random(size["items"]) ** 2).astype(np.int32)
    item_users = item_topics + topics * chance.integers(1, size["users"] // topics, size["items"])
    item_users[chance.random(size["items"]) < 1 / 29] = 0
    # An item's draws repeat some tags, and the surplus makes up for that.
    items = chance.integers(0, size["items"], int(size["assignments"] * 1.09), np.int32)
    tags = GENERAL_TAGS + item_topics[items] * TAGS_PER_TOPIC + zipf(TAGS_PER_TOPIC, len(items))
    general = chance.random(len(items)) < 0.15
    tags[general] = 1 + zipf(GENERAL_TAGS - 1, general.sum())
    everywhere = np.arange(0, size["items"], 2, dtype=np.int32)
    crowd = chance.choice(size["tags"], CROWDED_ITEM_TAGS, replace=False).astype(np.int32)
    items = np.concatenate([items, everywhere, np.zeros_like(crowd)])
    tags = np.concatenate([tags, np.zeros_like(everywhere), crowd])

    # Each planted tag is two middling tags of different topics, under the first one's name.
    pairs = np.array([chance.choice(topics, 2, replace=False) for _ in range(2 * PLANTED)])
    parts = GENERAL_TAGS + pairs * TAGS_PER_TOPIC + 20 + np.arange(2 * PLANTED)[:, None] % 200
    parts, controls = parts[:PLANTED], parts[PLANTED:, 0]
    renamed = np.arange(size["tags"], dtype=np.int32)
    renamed[parts[:, 1]] = parts[:, 0]
    rows = pl.DataFrame(
        {"user": item_users[items], "item": items, "tag": renamed[tags], "sense": tags}
    )
    names = [
        pl.format(f"{column[0]}{{}}", column).alias(column) for column in ("user", "item", "tag")
    ]
    rows.lazy().select(names).sink_csv(path)
    sense = (
        pl.when(pl.col("sense").is_in(controls.tolist())).then(pl.lit("only")).otherwise("sense")
    )
    scored = rows.filter(pl.col("sense").is_in([*parts.ravel().tolist(), *controls.tolist()]))
    scored.select(*names, sense=sense).write_csv(gold_path)
