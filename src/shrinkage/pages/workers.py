"""Run a build's pages in other processes, ahead of MkDocs, which converts one at a time.

A draft is used only if MkDocs then asks for the very page that was run. Any other text, such as a
page that a plugin has altered, is run in the build's own process.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import ExitStack, suppress
from multiprocessing.process import BaseProcess
from typing import Any
from unittest.mock import patch

from markdown import Markdown
from mkdocs.exceptions import PluginError
from mkdocs.utils.meta import get_data

from shrinkage.pages.draft import Draft
from shrinkage.pages.garbage import seldom_collected
from shrinkage.pages.host import Host, mkdocs_host
from shrinkage.pages.page import draft_page
from shrinkage.pages.settings import Options

_ENDINGS = ("env", "build_error")
"""The MkDocs events of which one follows the last page that a build converts."""
_ENDED_ABRUPTLY = "a process that ran pages ended abruptly; set workers: 1 to see at which page"


def take_draft(md: Markdown, host: Host, options: Options, text: str) -> Draft | None:
    """A page's draft, if the workers ran it. A build's first call starts them."""
    count = min(options["workers"], os.cpu_count() or 1)
    if count < 2 or "relpath" not in md.treeprocessors:
        return None
    links: Any = md.treeprocessors["relpath"]
    events = links.config.plugins.events
    workers = next((event for event in events["env"] if isinstance(event, _Workers)), None)
    if workers is None and len(pages := list(_pages(md, links))) > 1:
        workers = _Workers(pages, options, count, events)
    return workers.take(host, text) if workers else None


def _pages(md: Markdown, links: Any) -> Iterator[tuple[Host, str]]:
    """Each page that the build has yet to convert, with the text that the extension will get."""
    normalize = md.preprocessors["normalize_whitespace"].run
    for file in links.files.documentation_pages():
        with suppress(OSError, ValueError):  # MkDocs reports an unreadable page when it gets there
            if file.is_modified() and not (file.page and file.page.content is not None):
                text, meta = get_data(file.content_string)
                yield mkdocs_host(file, meta, links.config), "\n".join(normalize(text.split("\n")))


class _Workers:
    """One build's processes. It waits among the build's events, and stops them when called."""

    def __init__(
        self, pages: list[tuple[Host, str]], options: Options, count: int, events: Any
    ) -> None:
        self._pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)
        # Every core has a page, so further BLAS threads would only fight over them.
        with patch.dict(os.environ, {"OMP_NUM_THREADS": "1", **os.environ}):
            self._runs = {
                host.path: (host, text, self._pool.submit(draft_page, host, options, text))
                for host, text in pages
            }
        self._events, self._until_stopped = events, ExitStack()
        self._until_stopped.enter_context(seldom_collected())
        for name in _ENDINGS:
            events[name].insert(0, self)

    def take(self, host: Host, text: str) -> Draft | None:
        """The draft of this page, once it is ready, if this is what was run."""
        if self._runs.get(host.path, ())[:2] != (host, text):
            return None
        try:
            return self._runs.pop(host.path)[2].result()
        except BrokenExecutor:
            raise PluginError(_ENDED_ABRUPTLY) from None

    def __call__(self, *_: Any, **__: Any) -> None:
        for _host, _text, run in self._runs.values():
            run.cancel()
        self._pool.shutdown(wait=False)
        self._until_stopped.close()
        for name in _ENDINGS:  # a new list, since MkDocs is running through the old one
            self._events[name] = [event for event in self._events[name] if event is not self]


def _start_worker() -> None:
    """Set a worker up. It stops at Ctrl+C, or when the build's process is killed."""

    def end_after(build: BaseProcess) -> None:
        build.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=end_after, args=[multiprocessing.parent_process()], daemon=True).start()
