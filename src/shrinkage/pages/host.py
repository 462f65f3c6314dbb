"""Ask MkDocs or Zensical which page is being converted, and hand files and faults back to it."""

import hashlib
import html
import json
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import click
from markdown import Markdown
from mkdocs.utils.meta import get_data

from shrinkage.pages.faults import PageError, all_of

_ASSETS = Path(__file__).parent / "assets"
_PREVIEW = "<h1>This page has faults</h1>"
_gathering = ContextVar("gathering", default=False)


def _raise(error: PageError) -> None:
    raise error


def is_preview() -> bool:
    """Whether this is `mkdocs serve` or `zensical serve`, whose pages are never published."""
    if context := click.get_current_context(silent=True):
        return context.info_name == "serve"
    return "zensical" in sys.modules and sys.argv[1:2] == ["serve"]  # its pages run on a thread


@dataclass(frozen=True)
class Host:
    """Where a page comes from and goes to. Plain Python-Markdown knows none of this."""

    path: str = "page"
    url: str = ""
    meta: dict[str, Any] = field(default_factory=dict)
    file: Path | None = None
    root: Path | None = None
    """The folder that holds the project's configuration."""
    outputs: tuple[Path, ...] = ()
    """The folders that published files go to."""
    watched: tuple[Path, ...] | None = None
    """If the builder caches pages, the paths at whose change it converts them again."""
    fail: Callable[[PageError], None] = field(default=_raise, compare=False)
    """Stops the build, now or once the other pages have been tried."""

    def preview_of(self, error: PageError) -> str:
        """The HTML that takes a faulty page's place in a preview."""
        error.show()
        if self.root and self.watched is not None:
            threading.Thread(target=_uncache_previews, args=[self.root], daemon=True).start()
        return f"{_PREVIEW}<pre><code>{html.escape(error.message)}</code></pre>"

    def publish(self, content: str | bytes, suffix: str) -> str:
        """Write a file into the site, named for its content, and give its relative address."""
        data = content.encode() if isinstance(content, str) else content
        return self._write(f"assets/computed/{hashlib.sha256(data).hexdigest()[:16]}{suffix}", data)

    def publish_assets(self) -> str:
        """Write the font, styles and script into the site, and give the HTML that links them."""
        for name, data in _assets().items():
            address = self._write(f"assets/shrinkage/{name}", data)
        folder = address.rpartition("/")[0]
        if self.watched is not None:  # Zensical reads a link as relative to the page's source
            folder = "../" * self.path.count("/") + "assets/shrinkage"
        styles = (
            f'<link rel="stylesheet" href="{folder}/{name}.css">' for name in ("maths", "computed")
        )
        script = f'<script type="module" src="{folder}/computed.js"></script>'
        return f"{''.join(styles)}{script}\n" if self.outputs else ""

    def _write(self, path: str, data: bytes) -> str:
        for folder in self.outputs:
            file = folder / path
            if not file.exists() or file.read_bytes() != data:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data)
                if self.file and self.file.is_relative_to(folder):
                    (file.parent / ".gitignore").write_text("*\n", encoding="utf-8")
        return "../" * self.url.removeprefix("./").count("/") + path

    def front_matter(self, body: str) -> list[str]:
        """The lines of the file above the text that Markdown was given."""
        if self.file is None:
            return []
        lines = self.file.read_text(encoding="utf-8-sig").rstrip().split("\n")
        return lines[: max(len(lines) - body.rstrip().count("\n") - 1, 0)]


def _uncache_previews(root: Path) -> None:
    """Zensical is about to cache a faulty page's preview, and `build` would then publish it."""
    for _ in range(20):
        time.sleep(0.25)
        for entry in (root / ".cache").glob("[0-9]*"):
            with suppress(OSError):
                if _PREVIEW.encode() in entry.read_bytes():
                    entry.unlink()


@cache
def _assets() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in sorted(_ASSETS.iterdir())}


def find_host(md: Markdown) -> Host:
    """Read the processor that each builder adds to a page's Markdown instance."""
    if "relpath" in md.treeprocessors:
        return _mkdocs(md.treeprocessors["relpath"])
    if "rendering_context" in md.preprocessors:
        return _zensical(md.preprocessors["rendering_context"])
    return Host()


def _mkdocs(links: Any) -> Host:
    file, config = links.file, links.config
    if (package := str(Path(__file__).parents[1])) not in config.watch:
        config.watch.append(package)  # so that `mkdocs serve` follows edits to the code

    def fail_after_last_page(error: PageError) -> None:
        events = config.plugins.events["env"]
        if not (waiting := [event for event in events if isinstance(event, _Failure)]):
            events.insert(0, _Failure([error]))
        else:
            waiting[0].errors.append(error)

    is_building = links.files.get_file_from_path(file.src_uri) is not None
    host = mkdocs_host(file, file.page.meta, config)
    return replace(host, fail=fail_after_last_page) if is_building else host


def mkdocs_host(file: Any, meta: dict[str, Any], config: Any) -> Host:
    """The host of one of a project's files, with its front matter."""
    source = Path(file.abs_src_path) if file.abs_src_path else None
    root = Path(config.config_file_path).parent
    return Host(file.src_uri, file.url, meta, source, root, (Path(config.site_dir),))


@dataclass(eq=False)
class _Failure:
    """An event that MkDocs runs once every page is converted, and before any is written."""

    errors: list[PageError]

    def __call__(self, *_: Any, **__: Any) -> None:
        raise all_of(self.errors)


def _zensical(context: Any) -> Host:
    page, config, root = context.page, context.config, Path(context.config["root_dir"]).resolve()
    docs = root / config["docs_dir"]

    def fail_with_the_other_pages(error: PageError) -> None:
        """Zensical stops at the first page that raises, so try the others from here."""
        if _gathering.get():
            raise error
        errors, token = [error], _gathering.set(True)
        for file in sorted(set(docs.rglob("*.md")) - {docs / page.path}):
            text, meta = get_data(file.read_text(encoding="utf-8-sig"))
            arguments = file.relative_to(docs).as_posix(), "", json.dumps(meta, default=str)
            try:
                sys.modules["zensical.markdown.render"].render(text, *arguments)
            except PageError as other:
                errors.append(other)
        _gathering.reset(token)
        raise all_of(errors)

    # A cached build empties the site and runs no page, so files must also be among its sources.
    outputs = root / config["site_dir"], docs
    watched = tuple((root / path).resolve() for path in config["watch"])
    source = docs / page.path
    return Host(
        page.path, page.url, page.meta, source, root, outputs, watched, fail_with_the_other_pages
    )
