"""Collects a token holder's likes and friends from Facebook's Graph API."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from tagsense.catalog.collection import Collection, table_of
from tagsense.core import errors, web
from tagsense.core.blocks import Progress
from tagsense.core.settings import Settings

PAGE_SIZE = 100
# Far above Facebook's 5,000 friends: it only stops a server that pages for ever.
MAX_PAGES = 1000
# With these HTTP statuses, the body holds the data or says what is wrong.
_EXPLAINED = (200, 400, 401, 403, 404)

Json = dict[str, Any]


def collect(
    settings: Settings, user: str | None, on_progress: Callable[[Progress], object]
) -> Collection:
    """Friends are named `facebook:ID`, as names are not unique. So is the holder, by default."""
    if not re.fullmatch(r"[!-~]+", settings.facebook_token):
        raise errors.InvalidArgumentError(
            "Set TAGSENSE_FACEBOOK_TOKEN to a user access token, in ASCII without spaces, "
            "with the user_likes and user_friends permissions."
        )
    try:
        return _collect(_Graph(settings), (user or "").strip(), on_progress)
    except (KeyError, TypeError, AttributeError):
        raise errors.UnavailableError("Facebook's reply has an unexpected shape.") from None


def _collect(graph: "_Graph", user: str, on_progress: Callable[[Progress], object]) -> Collection:
    on_progress(Progress("Asking Facebook", 0, 0))
    user = user or f"facebook:{graph.get('me', fields='id')['id']}"
    likes = [(user, like) for like in graph.likes("me")]
    notes = [f"Likes of user {user!r}: {len(likes):,}."]
    if not likes:
        notes.append("Facebook also lists none when the token lacks the user_likes permission.")
    friends, friend_notes = _friends(graph)
    silent = 0
    for done, friend in enumerate(friends):
        on_progress(Progress("Reading friends' likes", done, len(friends)))
        try:
            theirs = graph.likes(friend)
        except (errors.PermissionDeniedError, errors.NotFoundError):
            theirs = []
        likes += [(f"facebook:{friend}", like) for like in theirs]
        silent += not theirs
    notes += friend_notes
    if silent:
        notes.append(
            f"Could not see the likes of {silent:,} of the {len(friends):,} listed: "
            "a friend has to grant user_likes to the same app, and may have no likes."
        )
    if not likes and not friends:
        raise errors.FailedPreconditionError(" ".join(["There is nothing to add.", *notes]))
    pairs = [(user, f"facebook:{friend}") for friend in friends]
    return Collection(
        friendships=table_of("friendships", pairs),
        likes=table_of("likes", likes),
        rows_read=len(pairs) + len(likes),
        notes=notes,
    )


def _friends(graph: "_Graph") -> tuple[list[str], list[str]]:
    """The ids that Facebook lists, and notes on those that it does not."""
    try:
        pages = list(graph.pages("me/friends", "id"))
    except errors.PermissionDeniedError:
        return [], ["Could not see any friends: the token lacks the user_friends permission."]
    ids = list(dict.fromkeys(str(friend["id"]) for page in pages for friend in page["data"]))
    if not all(map(str.isdecimal, ids)):  # each becomes part of an address
        raise errors.UnavailableError("Facebook listed a friend whose id is not a number.")
    why = "Facebook lists only those who use the same app and granted it user_friends."
    total = pages[0].get("summary", {}).get("total_count")
    notes = [f"Friends listed: {len(ids):,}."]
    if total is None:
        notes.append(f"There may be more: {why}")
    elif total > len(ids):
        notes.append(f"Could not see {total - len(ids):,} of {total:,} friends: {why}")
    return ids, notes


class _Graph:
    def __init__(self, settings: Settings) -> None:
        self._url = settings.facebook_url.rstrip("/")
        self._token = settings.facebook_token

    def likes(self, person: str) -> list[str]:
        pages = self.pages(f"{person}/likes", "name")
        return [like["name"] for page in pages for like in page["data"] if like.get("name")]

    def pages(self, path: str, fields: str) -> Iterator[Json]:
        cursor: dict[str, str] = {}
        for _ in range(MAX_PAGES):
            page = self.get(path, fields=fields, limit=str(PAGE_SIZE), **cursor)
            yield page
            # Only `next` says that there is more: a page may be empty, and the last has a cursor.
            # It is never followed, since it may hold the token or name another host.
            if not page.get("paging", {}).get("next"):
                return
            previous, cursor = cursor, {"after": page["paging"]["cursors"]["after"]}
            if cursor == previous:
                break
        raise errors.UnavailableError(f"Facebook's pages of {path} do not end.")

    def get(self, path: str, **query: str) -> Json:
        def checked(reply: Json) -> Json:
            if error := reply.get("error"):
                raise self._failure(error)
            return reply

        url, headers = f"{self._url}/{path}", {"Authorization": f"Bearer {self._token}"}
        return web.get_json("Facebook", url, query, checked, headers, statuses=_EXPLAINED)

    def _failure(self, error: Json) -> errors.TagsenseError:
        code = error.get("code", 0)
        said = f"Facebook error {code}: {error.get('message', 'no message')}"
        said = said.replace(self._token, "[token]")[:300].rstrip(".") + "."  # it quotes a bad one
        if code in (102, 190):
            return errors.UnauthenticatedError(
                f"{said} Put a new token in TAGSENSE_FACEBOOK_TOKEN."
            )
        if code == 10 or code in range(200, 300):
            return errors.PermissionDeniedError(f"{said} The token needs user_likes.")
        if code in (1, 2, 4, 17, 341):
            return web.TransientError(f"{said} Try again later; its limits are by the hour.")
        if (code, error.get("error_subcode")) == (100, 33):  # gone, or hidden from this app
            return errors.NotFoundError(said)
        return errors.UnavailableError(said)
