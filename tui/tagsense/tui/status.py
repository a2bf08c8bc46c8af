"""Each service's health and latency, and the cache's state."""

from __future__ import annotations

import time
from collections import deque
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Horizontal, Vertical
from textual.content import Content
from textual.widgets import Sparkline, Static

from tagsense.tui.page import Page
from tagsense.tui.styling import bar, plain
from tagsense.tui.wording import counted, percent
from tagsense.v1.status_pb2 import GetStatusResponse, ServiceStatus

if TYPE_CHECKING:
    from tagsense.client import Client

INTERVAL = 2.0  # seconds
_HISTORY = 30  # checks
_GOOD, _BAD, _MUTED = "bold $text-success", "bold $text-error", "$text-muted"
_REDIS = {
    "up": ("✓ Redis is up", _GOOD, "The servers share one cache."),
    "down": ("✗ Redis is down", _BAD, "Queries work without it."),
    "off": ("○ Redis is off", "bold", "The cache is in memory."),
}


class _Check(NamedTuple):
    address: str
    status: GetStatusResponse
    seconds: float


class ServiceCard(Vertical):
    DEFAULT_CSS = """
    ServiceCard { height: 100%; border-subtitle-color: $text-muted; }
    ServiceCard Sparkline { height: 1fr; }
    ServiceCard Sparkline > .sparkline--min-color { color: $primary 35%; }
    ServiceCard Sparkline > .sparkline--max-color { color: $primary 80%; }
    """

    def __init__(self, name: str) -> None:
        super().__init__(classes="pane")
        self.border_title = plain(name, "bold")
        self._latencies = deque([0.0] * _HISTORY, _HISTORY)
        self._health, self._history = Static(), Sparkline()

    def compose(self) -> ComposeResult:
        yield self._health
        yield self._history

    def show(self, service: ServiceStatus | None, here: str = "") -> None:
        """`None` when there is no server to ask."""
        self._latencies.append(service.latency_seconds if service and service.ready else 0)
        self._history.data = [0, *self._latencies]  # the zero keeps the bars in proportion
        peak = max(self._latencies)
        self.border_subtitle = f"peak {_milliseconds(peak)}" if peak else ""
        if not service:
            self._health.update(Content.styled("? unknown", _MUTED))
            return
        health = plain(f"✗ {service.problem}", _BAD)
        if service.ready:
            health = Content.assemble(
                ("✓ ready  ", _GOOD), (_milliseconds(service.latency_seconds), "bold")
            )
        self._health.update(Content.assemble(health, "\n", plain(service.address or here, _MUTED)))


class StatusPage(Page):
    HELP = """
    Every two seconds, this asks the server how each **service** is. Its latency is the time that
    its health check took, and the bars show the last 30 checks, newest on the right. A server that
    is down is asked again until it is back.

    **Redis** is a cache that servers share. A hit is a reply that did not have to be computed.

    **Embedded**, the services run inside this program. To use a server instead, start
    `tagsense serve`, then `tagsense --server 127.0.0.1:50051`, or set `TAGSENSE_SERVER`.
    """
    DEFAULT_CSS = """
    StatusPage #summary { height: 6; }
    StatusPage #summary > Static { width: 1fr; height: 100%; }
    StatusPage Grid { grid-size: 2; height: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("c", "check", "Check now", id="check")]

    def __init__(self) -> None:
        super().__init__()
        self._cards: dict[str, ServiceCard] = {}

    def body(self) -> ComposeResult:
        with Horizontal(id="summary"):
            for name in ("connection", "cache"):
                pane = Static("…", id=name, classes="pane")
                pane.border_title = name.title()
                yield pane
        yield Grid()

    def on_mount(self) -> None:
        self.set_interval(INTERVAL, self._tick)

    def on_screen_resume(self) -> None:
        self.load()  # even with no dataset chosen, as when the server was down from the start

    def load(self) -> None:
        # A newer question would supersede a slow one, whose failure would then never show.
        if "status" not in self.asker.waiting:
            self.action_check()

    def action_check(self) -> None:
        self.ask("status", _check, self._show)

    def on_failure(self, topic: str, error: Exception) -> None:
        if topic == "status":
            self._no_answer("✗ No answer from the server", f"Trying every {INTERVAL:g} seconds.")

    def _tick(self) -> None:
        if self.is_current:
            if "status" in self.asker.waiting:
                self._no_answer("✗ The server is slow to answer", "Still waiting.")
            self.load()

    def _no_answer(self, headline: str, detail: str) -> None:
        self._write("connection", plain(headline, _BAD), plain(detail, _MUTED))
        self._write("cache", plain("? unknown", _MUTED))
        for card in self._cards.values():
            card.show(None)

    def _show(self, check: _Check) -> None:
        if not self.choices.dataset and "start" not in self.asker.waiting:
            self.catch_up()
        self._write("connection", *_connection(check))
        self._write("cache", *_cache(check.status))
        for service in check.status.services:
            if service.name not in self._cards:
                self._cards[service.name] = ServiceCard(service.name)
                self.query_one(Grid).mount(self._cards[service.name])
            self._cards[service.name].show(service, check.address or "in this program")

    def _write(self, pane: str, *lines: Content) -> None:
        self.query_one(f"#{pane}", Static).update(Content("\n").join(lines))


def _check(client: Client) -> _Check:
    start = time.perf_counter()
    status = client.status()
    return _Check(client.address, status, time.perf_counter() - start)


def _milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.2f} ms"


def _connection(check: _Check) -> list[Content]:
    if not check.address:
        return [
            plain("● Embedded: no server is in use", "bold"),
            plain("To connect to one, run", _MUTED),
            plain("tagsense serve", "$text-accent"),
            plain("tagsense --server 127.0.0.1:50051", "$text-accent"),
        ]
    services = check.status.services
    ready = sum(service.ready for service in services)
    return [
        plain(f"✓ Connected to {check.address}", _GOOD),
        plain(f"{ready} of {len(services)} services ready", _BAD * (ready < len(services))),
        plain(f"Round trip {_milliseconds(check.seconds)}", _MUTED),
    ]


def _cache(status: GetStatusResponse) -> list[Content]:
    headline, style, detail = _REDIS.get(status.redis, (f"Redis is {status.redis}", "bold", ""))
    lines = [plain(headline, style), plain(detail, _MUTED)]
    if not (asked := status.cache_hits + status.cache_misses):
        return [*lines, Content("No look-ups yet.")]
    rate = status.cache_hits / asked
    return [
        *lines,
        Content.assemble("Hit rate ", bar(rate, 20, "$primary"), (f" {percent(rate)}", "bold")),
        plain(f"{status.cache_hits:,} of {counted(asked, 'look-up')}", _MUTED),
    ]
