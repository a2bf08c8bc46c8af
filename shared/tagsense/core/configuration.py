"""Defaults, limits and names of the parameters that decide a tag's senses."""

from functools import lru_cache

from tagsense.core import limits
from tagsense.core.choices import name_of, or_default, parse
from tagsense.core.errors import InvalidArgumentError
from tagsense.v1 import common_pb2 as pb

DEFAULT_T1 = 20
DEFAULT_T2 = 5


def complete_similarity(asked: pb.Similarity) -> pb.Similarity:
    return pb.Similarity(
        metric=or_default(pb.Metric, asked.metric, pb.METRIC_JACCARD),
        aggregation=or_default(pb.Aggregation, asked.aggregation, pb.AGGREGATION_PROJECTION),
        space=or_default(pb.Space, asked.space, pb.SPACE_ITEMS),
    )


def complete(asked: pb.Configuration) -> pb.Configuration:
    """With defaults filled in. The result is shared: do not change it."""
    return _complete(asked.SerializeToString())


@lru_cache(256)
def _complete(serialised: bytes) -> pb.Configuration:
    asked = pb.Configuration.FromString(serialised)
    tuned = asked.similarity.ByteSize() or asked.t1 or asked.HasField("t2")
    method = or_default(pb.Method, asked.method, pb.METHOD_CTAG if tuned else pb.METHOD_USAGE)
    if method != "METHOD_CTAG":
        if tuned:
            raise InvalidArgumentError(
                "The metric, aggregation, space, T1 and T2 are for --method ctag."
            )
        return pb.Configuration(method=method)
    limits.check("T1", asked.t1, limits.T1)
    limits.check("T2", asked.t2, limits.T2)
    return pb.Configuration(
        method=method,
        similarity=complete_similarity(asked.similarity),
        t1=asked.t1 or DEFAULT_T1,
        t2=asked.t2 if asked.HasField("t2") else DEFAULT_T2,
    )


def options(configuration: pb.Configuration) -> dict[str, str]:
    """A complete configuration, by the names of the command's options."""
    if configuration.method != pb.METHOD_CTAG:
        return {"method": name_of(pb.Method, configuration.method)}
    similarity = configuration.similarity
    return {
        "method": name_of(pb.Method, configuration.method),
        "metric": name_of(pb.Metric, similarity.metric),
        "aggregation": name_of(pb.Aggregation, similarity.aggregation),
        "space": name_of(pb.Space, similarity.space),
        "t1": str(configuration.t1),
        "t2": str(configuration.t2),
    }


def check_buildable(configuration: pb.Configuration) -> None:
    if configuration.method == pb.METHOD_FLICKR:
        raise InvalidArgumentError(
            "Flickr has no build: its clusters come a tag at a time, for senses, graph, resolve "
            "and search. For the rest, run `tagsense fetch flickr TAG` and use another method."
        )


def build_name(configuration: pb.Configuration) -> str:
    return "-".join(options(configuration).values())


def from_build_name(name: str) -> pb.Configuration:
    if "-" not in name:
        return pb.Configuration(method=parse(pb.Method, name))
    method, metric, aggregation, space, t1, t2 = name.split("-")
    similarity = pb.Similarity(
        metric=parse(pb.Metric, metric),
        aggregation=parse(pb.Aggregation, aggregation),
        space=parse(pb.Space, space),
    )
    return pb.Configuration(
        method=parse(pb.Method, method), similarity=similarity, t1=int(t1), t2=int(t2)
    )


def build_command(dataset: str, configuration: pb.Configuration) -> str:
    check_buildable(configuration)  # never advise a command that would be refused
    defaults = options(complete(pb.Configuration(method=configuration.method)))
    chosen = (
        f"--{name} {value}"
        for name, value in options(configuration).items()
        if name == "method" or value != defaults[name]
    )
    return f"tagsense build -d {dataset} {' '.join(chosen)}"
