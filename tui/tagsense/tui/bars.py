"""The lines at the top and the foot of every screen."""

from collections.abc import Mapping
from typing import Any

from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, Static

from tagsense.tui.session import Choices
from tagsense.tui.styling import Linked, link, plain

# Each screen's module and title. Its key is its place here.
PAGES = {
    "explore": "Explore",
    "contextualise": "Contextualise",
    "ambiguous": "Ambiguous",
    "datasets": "Datasets",
    "status": "Status",
    "search": "Search",
    "distance": "Distance",
}


class NavigationBar(Linked):
    DEFAULT_CSS = """
    NavigationBar { height: 1; background: $panel; text-wrap: nowrap; }
    """
    _busy = False

    def render(self) -> Content:
        spare = self.size.width - sum(len(title) + 4 for title in PAGES.values()) - len(" ⋯")
        parts = [Content.styled(" tagsense ", "bold $text-primary")] * (spare >= 12)
        for key, (name, title) in enumerate(PAGES.items(), 1):
            # Where titles must close up, a colon shows which one a key belongs to.
            text = f" {key} {title} " if spare >= 0 else f"{key}:{title}"
            if spare < 0:
                parts.append(Content(" "))
            if name == self.app.current_mode:
                parts.append(Content.styled(text, "bold reverse"))
            else:
                parts.append(link(text, f"app.go('{name}')"))
        return Content("").join([*parts, Content.styled(" ⋯" * self._busy, "bold $text-accent")])

    def show_busy(self, busy: bool) -> None:
        if busy != self._busy:
            self._busy = busy
            self.refresh()


class ChoicesBar(Linked):
    DEFAULT_CSS = """
    ChoicesBar {
        height: 1; padding: 0 1; color: $text-muted;
        text-wrap: nowrap; text-overflow: ellipsis;
    }
    """

    def show(self, choices: Choices) -> None:
        method = choices.method
        if method == "ctag":
            method += f" {choices.metric} {choices.aggregation[:4]}. {choices.t1}/{choices.t2}"
        entries = [
            ("d", "dataset", choices.dataset or "…", "pick_dataset"),
            ("m", "method", method, "pick_method"),
            ("p", "profile", choices.profile_summary() or "none", "pick_profile"),
        ]
        self.update(
            Content("   ").join(
                Content.assemble(
                    (key, "bold underline $text-accent"),
                    f"{name[1:]} ",
                    link(value, f"app.{action}", "bold $text"),
                )
                for key, name, value, action in entries
            )
        )


class JobsBar(Static):
    DEFAULT_CSS = """
    JobsBar { display: none; padding: 0 1; color: $text-accent; }
    JobsBar { text-wrap: nowrap; text-overflow: ellipsis; }
    """

    def show(self, jobs: Mapping[str, str]) -> None:
        if jobs:
            self.update(Content("\n").join(plain(f"▸ {job}{jobs[job]}") for job in jobs))
        self.display = bool(jobs)


class KeysBar(Footer):
    """Textual's footer mounts every key afresh whenever it is told that one may have changed."""

    _keys: object = None

    def bindings_changed(self, screen: Screen[Any]) -> None:
        keys = [(active.binding, active.enabled) for active in screen.active_bindings.values()]
        if keys != self._keys:
            self._keys = keys if self.app.app_focus else None  # it draws only with the focus
            super().bindings_changed(screen)


class Banner(Linked):
    DEFAULT_CSS = """
    Banner {
        display: none; max-height: 4; padding: 0 1; background: $error-muted; color: $text-error;
    }
    """

    def fail(self, error: Exception) -> None:
        self.update(
            Content.assemble(
                "✗ ", plain(str(error)), "  ", link("Retry (r)", "screen.retry", "bold")
            )
        )
        self.display = True

    def clear(self) -> None:
        self.display = False
