"""Between the protos' enum values and the short names that people type."""

from functools import cache

from google.protobuf.internal.enum_type_wrapper import EnumTypeWrapper

from tagsense.core.errors import InvalidArgumentError


@cache
def names(enum: EnumTypeWrapper) -> dict[str, int]:
    prefix = len(enum.Name(0)) - len("UNSPECIFIED")
    return {name[prefix:].lower(): value for name, value in enum.items() if value}


def name_of(enum: EnumTypeWrapper, value: int) -> str:
    for name, known in names(enum).items():
        if known == value:
            return name
    raise _unknown(enum, value)


def parse(enum: EnumTypeWrapper, name: str | None) -> str:
    """The full name of a choice, which a message's constructor accepts. None is the default."""
    if not name:
        return enum.Name(0)
    known, wanted = names(enum), name.strip().lower()
    if not (value := known.get(wanted) or known.get(wanted + "s")):
        raise _unknown(enum, name)
    return enum.Name(value)


@cache
def or_default(enum: EnumTypeWrapper, value: int, default: int) -> str:
    """Fills in an unspecified value, and refuses one that a newer client may have sent."""
    return parse(enum, name_of(enum, value or default))


def _unknown(enum: EnumTypeWrapper, value: object) -> InvalidArgumentError:
    kind = enum.Name(0).removesuffix("_UNSPECIFIED").replace("_", " ").lower()
    return InvalidArgumentError(f"There is no {kind} {value!r}. Use {', '.join(names(enum))}.")
