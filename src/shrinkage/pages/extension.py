"""Connect a page's journey to Python-Markdown."""

import html
import threading
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from shrinkage.pages import numerals, reloading
from shrinkage.pages.faults import Fault, PageError
from shrinkage.pages.host import Host, find_host
from shrinkage.pages.page import Page, Record, running

_ONE_AT_A_TIME = threading.RLock()
"""Blocks capture standard output and warnings, which all threads share."""


class ComputedPages(Extension):
    """The extension. After a conversion, `md.record` holds what the page displayed."""

    def __init__(self, names: dict[str, Any] | None = None, **config: Any) -> None:
        self.config = {"runnable": [[], "The modules that a browser has, for running blocks."]}
        super().__init__(**config)
        self._names = names

    def extendMarkdown(self, md: Markdown) -> None:
        """Expand before fences are read, and finish once raw HTML is back in place."""
        if "fenced_code_block" not in md.preprocessors and self._names is None:
            md.registerExtensions(["pymdownx.superfences"], {})
        if "tabbed" not in md.parser.blockprocessors and self._names is None:
            md.registerExtensions(["pymdownx.tabbed"], {"pymdownx.tabbed": {"alternate_style": 1}})
        finish = _Finish(md)
        expand = _Expand(md, finish, self._names, self.getConfig("runnable"))
        md.preprocessors.register(expand, "computed_pages", 29)
        md.treeprocessors.register(_TreeDone(finish), "computed_pages", -100)
        md.postprocessors.register(finish, "computed_pages", 15)


def makeExtension(**config: Any) -> Extension:
    """The entry point that `markdown_extensions: [shrinkage.pages]` calls."""
    if Host().serving and (fresh := reloading.refreshed(__name__)):
        return fresh.ComputedPages(**config)  # type: ignore[no-any-return]
    return ComputedPages(**config)


def render_fragment(text: str, names: dict[str, Any], label: str = "fragment") -> str:
    r"""Render Markdown whose `\val`s read `names`, under a lesson's audit and arithmetic check.

    Called from a block, it adds its values to that page's pins and counts.

    >>> render_fragment(r"About \val{x:.1f}.", {"x": 0.25})
    '<p>About <span data-expr="x" data-value="0.25">0.3</span>.</p>'
    """
    md: Any = Markdown(extensions=["tables", ComputedPages(dict(names))])
    try:
        markup: str = md.convert(text)
    except PageError as error:
        raise PageError(label, error.faults) from None
    if (page := running()) and md.record.pins:
        page.record.pins.append(f"{label}: {'; '.join(md.record.pins)}")
        page.record.values += md.record.values
        page.record.constants += md.record.constants
        page.record.equations += md.record.equations
    return markup


class _Expand(Preprocessor):
    def __init__(
        self, md: Markdown, finish: "_Finish", names: dict[str, Any] | None, runnable: list[str]
    ) -> None:
        super().__init__(md)
        self.finish, self.names, self.runnable = finish, names, runnable

    def run(self, lines: list[str]) -> list[str]:
        host, text = find_host(self.md), "\n".join(lines).removeprefix("\ufeff")
        front, audited = host.front_matter(text), host.meta.get("audit") is not False
        page = self.finish.page = Page(
            host, audited=audited, names=self.names, runnable=self.runnable
        )
        self.finish.final, self.finish.signed = False, self.names is None

        def line_of(key: str) -> int:
            return next((n for n, line in enumerate(front, 1) if line.startswith(key)), 1)

        if not audited and not host.path.startswith("reference/"):
            message = "only pages under reference/ may opt out of the audit; remove audit: false"
            page.faults.append(Fault(line_of("audit"), message))
        for key in ("title", "description") * audited:
            page.faults += numerals.typed_in_label(str(host.meta.get(key, "")), key, line_of(key))
        with _ONE_AT_A_TIME:
            return page.expand(text, len(front) + 1).split("\n")


class _TreeDone(Treeprocessor):
    """Tree processors run the postprocessors on headings; only the call after this is the page."""

    def __init__(self, finish: "_Finish") -> None:
        super().__init__()
        self.finish = finish

    def run(self, root: Element) -> None:
        self.finish.final = True


class _Finish(Postprocessor):
    page: Page
    final = signed = False

    def run(self, text: str) -> str:
        page = self.page
        if not self.final:
            return page.placeholders.restore(text)
        page.audit(text)
        if page.faults:
            error = PageError(page.host.path, page.faults)
            if not page.host.serving:
                raise error
            error.show()
            return (
                f"<h1>This page has faults</h1><pre><code>{html.escape(error.message)}</code></pre>"
            )
        self.md.record = page.record  # type: ignore[attr-defined]
        return page.placeholders.restore(text) + _tally(page.record) * self.signed


def _tally(record: Record) -> str:
    if not record.values:
        return ""
    values = f"{record.values} value{'s' * (record.values != 1)}"
    equations = f"{record.equations} equation{'s' * (record.equations != 1)}"
    return (
        f'\n<p class="tally" data-search-exclude>Building this page recomputed {values} '
        f"and checked {equations}.</p>"
    )
