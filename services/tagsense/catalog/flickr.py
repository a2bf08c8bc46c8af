"""Collects the photos that have some tags, with their owners and all their tags."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil

from tagsense.catalog.collection import Collection, table_of
from tagsense.core import flickr
from tagsense.core.blocks import Progress
from tagsense.core.errors import InvalidArgumentError, NotFoundError
from tagsense.core.settings import Settings


def collect(
    settings: Settings, tags: Sequence[str], limit: int, on_progress: Callable[[Progress], object]
) -> Collection:
    """Up to `limit` photos for each tag. A photo's id is the address of its page."""
    _check(tags, limit)
    notes = [
        f"Flickr spells {tag!r} as {flickr.spelling(tag)!r}."
        for tag in tags
        if flickr.spelling(tag) != tag.lower()
    ]
    if limit > flickr.MOST_RESULTS:
        limit = flickr.MOST_RESULTS
        notes.append(f"Flickr gives at most {limit:,} photos for a tag.")
    photos: dict[str, flickr.Photo] = {}
    for tag in dict.fromkeys(map(flickr.spelling, tags)):
        step, count = f"Fetching photos of {tag}", 0
        on_progress(Progress(step, 0, limit))
        for page in _pages(settings, tag, limit):
            photos |= page
            count += len(page)
            on_progress(Progress(step, count, limit))
        if count < limit:
            on_progress(Progress(step, limit, limit))
        if not count:
            notes.append(f"Flickr has no photos tagged {tag!r}.")
    if not photos:
        raise NotFoundError(f"Flickr has no photos tagged {' or '.join(map(repr, tags))}.")
    return _collection(list(photos.values()), notes)


def _check(tags: Sequence[str], limit: int) -> None:
    if not tags:
        raise InvalidArgumentError("Name at least one tag to fetch from Flickr.")
    if limit < 1:
        raise InvalidArgumentError(f"The limit cannot be {limit:,}.")
    for tag in tags:
        if not flickr.spelling(tag):
            raise InvalidArgumentError(f"A Flickr tag needs a letter or a digit: {tag[:80]!r}.")


def _pages(settings: Settings, tag: str, limit: int) -> Iterator[dict[str, flickr.Photo]]:
    """Each page's new photos, by address. The order shifts between calls, so pages overlap."""
    size = min(limit, flickr.MOST_PER_PAGE)
    seen: set[str] = set()
    for number in range(1, ceil(flickr.MOST_RESULTS / size) + 1):
        photos, pages = flickr.search(settings, tag, number, size)
        unseen = {photo.page: photo for photo in photos if photo.page not in seen}
        new = dict(list(unseen.items())[: limit - len(seen)])
        seen.update(new)
        yield new
        # Flickr claims more pages than it has, and fills them with repeats.
        if not new or len(seen) == limit or number >= pages:
            return


def _collection(photos: list[flickr.Photo], notes: list[str]) -> Collection:
    assignments = [(photo.owner, photo.page, tag) for photo in photos for tag in photo.tags]
    titles = [(photo.page, photo.title) for photo in photos if photo.tags and photo.title]
    collection = Collection(
        table_of("assignments", assignments),
        titles=table_of("titles", titles),
        rows_read=len(assignments),
        notes=notes,
    )
    if untagged := sum(not photo.tags for photo in photos):
        collection.rows_read += untagged
        collection.skipped["no tag"] = untagged
    return collection
