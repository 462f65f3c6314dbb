"""Render a piece of Markdown, such as one variant of a question, from inside a block."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from markdown import Markdown
from markdown.preprocessors import Preprocessor

from shrinkage.pages.faults import PageError
from shrinkage.pages.host import Host
from shrinkage.pages.page import Page, running
from shrinkage.pages.settings import Settings

_IN_USE = threading.Lock()


def render_fragment(
    text: str,
    names: dict[str, Any],
    label: str = "fragment",
    *,
    formats: str | None = None,
    source: Callable[..., Any] | None = None,
) -> str:
    r"""Render Markdown whose `\val`s and `\let`s read `names`, under a lesson's checks.

    Called from a block, it takes that page's settings, and adds to its pins and counts.
    `formats` replaces the page's default formats. `source` is the function whose locals `names`
    are: readers are told that its parameters are given, and shown its assignments as steps.

    >>> render_fragment(r"\val{x - 1}", {"x": 30})
    '<p><span data-expr="x - 1" data-value="29" data-origin="30 − 1">29</span></p>'
    """
    page = running()
    settings = replace(page.settings, audited=True) if page else Settings()
    settings = replace(settings, formats=settings.formats if formats is None else formats)
    fragment = Page(Host(label), settings, dict(names))
    if source:
        fragment.assignments = fragment.assignments.after(source, names)
    draft = fragment.draft("\n".join(_converter()[0].run(text.split("\n"))))
    markup = draft.finish(_as_html(draft.text))
    if draft.faults:
        raise PageError(label, draft.faults, draft.record)
    if page:
        page.record.include(draft.record, label)
    return markup


@lru_cache(maxsize=64)
def _as_html(text: str) -> str:
    """With placeholders for their values, a question's variants have the same text."""
    with _IN_USE:
        return _converter()[1].reset().convert(text)


@cache
def _converter() -> tuple[Preprocessor, Markdown]:
    """Markdown's first step, which would delete the placeholders, apart from its other steps."""
    md = Markdown(extensions=["tables"])
    normalize = md.preprocessors["normalize_whitespace"]
    md.preprocessors.deregister("normalize_whitespace")
    return normalize, md
