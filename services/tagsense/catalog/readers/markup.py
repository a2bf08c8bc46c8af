"""Streams the elements of an XML file."""

from collections.abc import Iterator
from xml.parsers import expat

from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.source import Source

_CHUNK_BYTES = 1 << 20


def xml_attributes(
    source: Source, element: str, encoding: str | None
) -> Iterator[list[dict[str, str]]]:
    """The attributes of each such element, a batch at a time."""
    batch: list[dict[str, str]] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        if name == element:
            batch.append(attributes)

    def doctype(_name: str, system: str | None, _public: str | None, subset: int) -> None:
        if system or subset:
            raise FileError(
                f"the DOCTYPE on line {parser.CurrentLineNumber} can declare entities, "
                "which are never expanded or fetched. Remove it."
            )

    # Expat builds no tree, and reports a DOCTYPE before reading what it declares.
    parser = expat.ParserCreate(encoding)
    parser.StartElementHandler = start
    parser.StartDoctypeDeclHandler = doctype
    with source.open() as stream:
        ended = False
        while not ended:
            chunk = stream.read(_CHUNK_BYTES)
            ended = not chunk
            try:
                parser.Parse(chunk, ended)
            except expat.ExpatError as error:
                place = f"line {error.lineno}, column {error.offset + 1}"
                cause = expat.ErrorString(error.code)
                if ended:
                    raise FileError(f"the XML is truncated at {place} ({cause}).") from None
                raise FileError(
                    f"the XML is malformed at {place}: {cause}. "
                    "Correct it, or name the file's encoding with --encoding."
                ) from None
            except (LookupError, ValueError) as error:
                raise FileError(
                    f"its encoding cannot be used for XML ({error}). Check --encoding."
                ) from None
            yield batch
            batch = []
