"""The similarities as their definitions read, over plain sets."""

import math
from collections import Counter, defaultdict


def neighbours(rows, tag, k, metric="jaccard", aggregation="projection", space="items"):
    counts, tags_of = defaultdict(Counter), defaultdict(set)
    for user, item, name in set(rows):
        feature = item if space == "items" else user
        counts[name][feature] += 1
        tags_of[feature].add(name)

    def size(features):
        if aggregation == "projection":
            return len(features)
        return math.fsum(-math.log(len(tags_of[feature]) / len(counts)) for feature in features)

    def similarity(a, b):
        shared = size(a.keys() & b.keys())
        if (metric, aggregation) == ("cosine", "distributional"):
            return sum(a[f] * b[f] for f in a) / math.hypot(*a.values()) / math.hypot(*b.values())
        divisor = {
            "matching": 1,
            "overlap": min(size(a), size(b)),
            "jaccard": size(a.keys() | b.keys()),
            "dice": (size(a) + size(b)) / 2,
            "cosine": math.sqrt(size(a) * size(b)),
        }[metric]
        return shared / divisor if divisor else 0

    others = [other for other in counts if other != tag and counts[other].total() >= 2]
    weights = {other: similarity(counts[tag], counts[other]) for other in others}
    others.sort(key=lambda other: (-round(weights[other], 10), -counts[other].total(), other))
    return [(other, weights[other]) for other in others if weights[other] > 0][:k]
