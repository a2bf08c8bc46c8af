"""Failures that a user can act on. Each carries the name of its gRPC status code."""

from collections.abc import Iterable


class TagsenseError(Exception):
    code = "INTERNAL"


class InvalidArgumentError(TagsenseError):
    """The request or the file is wrong, whatever the store holds."""

    code = "INVALID_ARGUMENT"


class NotFoundError(TagsenseError):
    code = "NOT_FOUND"


class AlreadyExistsError(TagsenseError):
    code = "ALREADY_EXISTS"


class FailedPreconditionError(TagsenseError):
    """Something else has to happen first, such as a build."""

    code = "FAILED_PRECONDITION"


class AbortedError(TagsenseError):
    """The dataset changed during the call. Trying again is safe."""

    code = "ABORTED"


class DataLossError(TagsenseError):
    code = "DATA_LOSS"


class UnavailableError(TagsenseError):
    code = "UNAVAILABLE"


class DeadlineExceededError(TagsenseError):
    code = "DEADLINE_EXCEEDED"


class ResourceExhaustedError(TagsenseError):
    code = "RESOURCE_EXHAUSTED"


class UnauthenticatedError(TagsenseError):
    code = "UNAUTHENTICATED"


class PermissionDeniedError(TagsenseError):
    code = "PERMISSION_DENIED"


def error_for(code: str, message: str) -> TagsenseError:
    kinds = {kind.code: kind for kind in TagsenseError.__subclasses__()}
    return kinds.get(code, TagsenseError)(message)


def name_taken(dataset: str) -> AlreadyExistsError:
    return AlreadyExistsError(
        f"Dataset {dataset!r} exists. Use --replace to overwrite it, or --append to add to it."
    )


def not_found(kind: str, name: str, known: Iterable[str]) -> NotFoundError:
    """An error for a name that does not exist, with the closest names that do."""
    from difflib import get_close_matches

    message = f"There is no {kind} {name[:200]!r}."
    spellings = {other.casefold(): other for other in sorted(known)}
    if close := get_close_matches(name[:200].casefold(), spellings, n=5):
        message += f" Close matches: {', '.join(repr(spellings[other]) for other in close)}."
    return NotFoundError(message)
