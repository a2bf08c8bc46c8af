"""Turns four counts into a distance, or says why they give none."""

from math import log

from tagsense.v1 import web_distance_pb2 as pb


def ngd(x: int, y: int, both: int, pages: int) -> float:
    return log(max(x, y) / both) / log(pages / min(x, y))


def ctag(x: int, y: int, both: int) -> float:
    return (both - min(x, y)) / max(x, y)


def judge(distance: pb.Distance, formula: int) -> tuple[pb.Outcome, float | None, str]:
    """The outcome, value and note that the distance's counts allow."""
    counts = (distance.count_a, distance.count_b, distance.count_both, distance.count_all)
    for count in counts:
        if not count.HasField("pages"):
            what = " with ".join(map(repr, count.terms)) or "all pages"
            return pb.OUTCOME_UNKNOWN, None, f"The count of {what} is not known. {count.problem}"
    x, y, both, pages = (count.pages for count in counts)
    if not (x and y):
        return pb.OUTCOME_UNKNOWN, None, f"No page holds {distance.b if x else distance.a!r}."
    if not pages:
        return pb.OUTCOME_UNKNOWN, None, "The count of all pages is 0."

    conflict = ""
    if max(x, y) > pages:
        conflict = "A tag's count is above that of all pages, and was lowered to it."
    elif both > min(x, y):
        conflict = "The pair's count is above a single tag's, and was lowered to it."
    x, y = min(x, pages), min(y, pages)
    both = min(both, x, y)

    if not both:
        value = ctag(x, y, both) if formula == pb.FORMULA_CTAG else None
        return pb.OUTCOME_NEVER_TOGETHER, value, f"No page holds both. {conflict}"
    if formula == pb.FORMULA_CTAG:
        value = ctag(x, y, both)
    elif min(x, y) == pages:
        return pb.OUTCOME_UNKNOWN, None, f"NGD is undefined for tags on every page. {conflict}"
    else:
        value = ngd(x, y, both, pages)
    return pb.OUTCOME_INCONSISTENT if conflict else pb.OUTCOME_MEASURED, value, conflict
