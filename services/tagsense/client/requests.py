"""From keyword arguments to the parts of a request."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypedDict

from tagsense.core import limits
from tagsense.core.choices import parse
from tagsense.core.errors import InvalidArgumentError
from tagsense.v1 import common_pb2 as common
from tagsense.v1 import contextualisation_pb2 as contextualisation


class SimilarityOptions(TypedDict, total=False):
    metric: str | None
    aggregation: str | None
    space: str | None


class MethodOptions(SimilarityOptions, total=False):
    method: str | None
    t1: int | None
    t2: int | None


class ScoringOptions(MethodOptions, total=False):
    weighting: str | None
    scorer: str | None
    evidence: str | None
    alpha: float | None
    k: int | None
    beta: float | None


class Whose(TypedDict, total=False):
    profile: Mapping[str, float] | Iterable[str] | str | None
    user: str | int | None
    item: str | int | None
    likes: Iterable[str] | None


class ProfileOptions(ScoringOptions, Whose):
    pass


def check_names(options: Mapping[str, object], kind: type) -> None:
    """A misspelt keyword would otherwise be ignored without a word."""
    for name in options:
        if name not in kind.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}")


def count(name: str, value: int | None, least: int = 1) -> int | None:
    if value is not None and not least <= value < 2**32:
        raise InvalidArgumentError(f"{name} cannot be {value:,}.")
    return value


def similarity(options: SimilarityOptions) -> common.Similarity:
    return common.Similarity(
        metric=parse(common.Metric, options.get("metric")),
        aggregation=parse(common.Aggregation, options.get("aggregation")),
        space=parse(common.Space, options.get("space")),
    )


def configuration(options: MethodOptions) -> common.Configuration:
    return common.Configuration(
        method=parse(common.Method, options.get("method")),
        similarity=similarity(options),
        t1=count("T1", options.get("t1")),
        t2=count("T2", options.get("t2"), least=0),
    )


def scoring(options: ScoringOptions) -> contextualisation.Scoring:
    return contextualisation.Scoring(
        weighting=parse(contextualisation.Weighting, options.get("weighting")),
        scorer=parse(contextualisation.Scorer, options.get("scorer")),
        evidence=parse(contextualisation.Evidence, options.get("evidence")),
        alpha=options.get("alpha"),
        k=count("k", options.get("k")),
        beta=options.get("beta"),
    )


def profile(options: Whose) -> contextualisation.Profile:
    message = contextualisation.Profile()
    _fill_profile(message, options)
    return message


def fill_batches(
    request: contextualisation.BatchResolveRequest, questions: Iterable[tuple[str, Whose]]
) -> Iterator[None]:
    """Yields each time that `request` holds as many of the questions as one call may."""
    typed = 0
    for tag, whose in questions:
        if (
            len(request.questions) == limits.QUESTIONS
            or typed > limits.TYPED_TAGS_PER_BATCH - limits.PROFILE_TAGS
        ):
            yield
            request.ClearField("questions")
            typed = 0
        check_names(whose, Whose)
        typed += _fill_profile(request.questions.add(tag=tag).profile, whose)
    yield


def _fill_profile(message: contextualisation.Profile, options: Whose) -> int:
    """Returns the number of typed tags."""
    typed, user, item = options.get("profile") or (), options.get("user"), options.get("item")
    if user == "" or item == "":
        raise InvalidArgumentError("The name of a user or an item cannot be empty.")
    if user is not None:
        message.user = str(user)
    if item is not None:
        message.item = str(item)
    if likes := options.get("likes"):
        message.likes.extend([likes] if isinstance(likes, str) else likes)
    if isinstance(typed, str):
        pairs = parse_profile(typed)
    else:
        pairs = list(typed.items()) if isinstance(typed, Mapping) else [(tag, 1.0) for tag in typed]
    add = message.tags.add
    for tag, weight in pairs:
        if weight != 0:  # on the wire, 0 means "not given"
            add(tag=tag, weight=weight)
    return len(pairs)


def parse_profile(text: str) -> list[tuple[str, float]]:
    """Reads `books=0.3,sci-fi=0.7`. A tag with no weight has 1."""
    pairs = []
    for part in filter(str.strip, text.replace("\n", ",").split(",")):
        tag, equals, weight = part.rpartition("=")
        try:
            pairs.append((tag, float(weight)) if equals else (part, 1.0))
        except ValueError:
            raise InvalidArgumentError(
                f"{part.strip()[:80]!r} has no number after '='. "
                "Write a profile as books=0.3,sci-fi=0.7."
            ) from None
    return pairs
