"""Hook `Page` into Python-Markdown: draft a page before it is parsed, and finish it after."""

from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from shrinkage.pages.blocks import modules
from shrinkage.pages.draft import Draft
from shrinkage.pages.faults import PageError
from shrinkage.pages.host import Host, find_host, is_preview
from shrinkage.pages.page import draft_page
from shrinkage.pages.settings import OPTIONS, Options


class ComputedPages(Extension):
    """The extension. After a conversion, `md.record` holds what the page displayed."""

    def __init__(self, **config: Any) -> None:
        self.config = {name: list(option) for name, option in OPTIONS.items()}
        super().__init__(**config)
        if type(workers := self.getConfig("workers")) is not int or workers < 1:
            raise ValueError(f"workers must be a whole number, 1 or more, not {workers!r}")

    def extendMarkdown(self, md: Markdown) -> None:
        """Expand before fences are read, and finish once raw HTML is back in place."""
        if "fenced_code_block" not in md.preprocessors:
            md.registerExtensions(["pymdownx.superfences"], {})
        if "tabbed" not in md.parser.blockprocessors:
            md.registerExtensions(["pymdownx.tabbed"], {"pymdownx.tabbed": {"alternate_style": 1}})
        finish = _Finish(md, link_assets=self.getConfig("link_assets"))
        expand = _Expand(md, finish, self.getConfigs())
        md.preprocessors.register(expand, "computed_pages", 29)
        md.treeprocessors.register(_TreeDone(finish), "computed_pages", -100)
        md.postprocessors.register(finish, "computed_pages", 15)


def makeExtension(**config: Any) -> Extension:
    """The entry point that `markdown_extensions: [shrinkage.pages]` calls."""
    if is_preview() and (fresh := modules.refreshed(__name__)):
        return fresh.ComputedPages(**config)  # type: ignore[no-any-return]
    return ComputedPages(**config)


class _Expand(Preprocessor):
    def __init__(self, md: Markdown, finish: "_Finish", options: Options) -> None:
        super().__init__(md)
        self.finish, self.options = finish, options

    def run(self, lines: list[str]) -> list[str]:
        host, text = find_host(self.md), "\n".join(lines)
        draft = self._from_workers(host, text) or draft_page(host, self.options, text)
        self.finish.host, self.finish.draft, self.finish.final = host, draft, False
        return draft.text.split("\n")

    def _from_workers(self, host: Host, text: str) -> Draft | None:
        if self.options["workers"] == 1:
            return None
        from shrinkage.pages import workers  # slow to import, and few projects need it

        return workers.take_draft(self.md, host, self.options, text)


class _TreeDone(Treeprocessor):
    """Tree processors run the postprocessors on headings; only the call after this is the page."""

    def __init__(self, finish: "_Finish") -> None:
        super().__init__()
        self.finish = finish

    def run(self, root: Element) -> None:
        self.finish.final = True


class _Finish(Postprocessor):
    host: Host
    draft: Draft
    final = False

    def __init__(self, md: Markdown, *, link_assets: bool) -> None:
        super().__init__(md)
        self.link_assets = link_assets

    def run(self, text: str) -> str:
        host, draft = self.host, self.draft
        if not self.final:
            return draft.placeholders.restore(text)
        text = draft.finish(text)
        self.md.record = draft.record  # type: ignore[attr-defined]
        if draft.faults:
            error = PageError(host.path, draft.faults, draft.record)
            if is_preview():
                return host.preview_of(error)
            host.fail(error)
        links = host.publish_assets()
        needs_links = self.link_assets and ("<math" in text or "data-origin" in text)
        return (links if needs_links else "") + text + draft.record.last_line()
