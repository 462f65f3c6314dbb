"""Run a page's Python blocks through markdown-exec, and turn any failure into a fault."""

import io
import logging
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from types import ModuleType
from typing import Any

import markdown_exec
from markdown import Markdown

from shrinkage.pages.faults import Fault, Refusal

_NAME = "page"
"""The markdown-exec session. It is emptied for each page, and pages run one at a time."""


class Session:
    """One fresh namespace, shared by a page's blocks and values."""

    def __init__(self) -> None:
        if sys.flags.optimize:
            raise Refusal("Python's -O flag skips assert; build without it or PYTHONOPTIMIZE")
        # markdown-exec does not expose a session's namespace, so a block hands it over.
        handover = sys.modules[f"{__name__}_handover"] = ModuleType("handover")
        self._execute(f"__import__('sys').modules['{__name__}_handover'].names = globals()")
        del sys.modules[f"{__name__}_handover"]
        self.names: dict[str, Any] = handover.names
        self.names.clear()

    def run(self, code: str, fence_line: int) -> str | Fault:
        """What the block prints, or the fault that stopped it."""
        try:
            with warnings.catch_warnings(action="error"), redirect_stdout(io.StringIO()) as output:
                # markdown-exec's own print ignores sep=, and misses what libraries print.
                self._execute(f"del print\n{code}\n__finished__ = True", fence_line)
        except (Exception, SystemExit) as error:
            return _fault(error, code, fence_line)
        if not self.names.pop("__finished__", False):
            return Fault(fence_line, "this block did not run to its end; fix it")
        return output.getvalue()

    def _execute(self, code: str, fence_line: int = 0) -> None:
        options: dict[str, Any] = {}
        inputs = {"exec": "on", "session": _NAME, "id": f"line {fence_line}"}
        markdown_exec.validator("python", inputs, options, {}, _markdown())
        with _raising():
            markdown_exec.formatter(code, "python", "", options, _markdown())


@cache
def _markdown() -> Markdown:
    """markdown-exec wants one, though it is given no output to convert."""
    return Markdown()


class _Raise(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        """markdown-exec logs a failure while it handles it, so the cause is still at hand."""
        error = sys.exception()
        raise (error and error.__cause__) or RuntimeError(record.getMessage())


@contextmanager
def _raising() -> Iterator[None]:
    """Make markdown-exec raise what it would only log, under either of its loggers' names."""
    loggers = [logging.getLogger(f"{prefix}markdown_exec") for prefix in ("", "mkdocs.plugins.")]
    handler, levels = _Raise(logging.WARNING), [logger.level for logger in loggers]
    for logger in loggers:
        logger.addHandler(handler)
        logger.setLevel(logging.WARNING)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.removeHandler(handler)
            logger.setLevel(level)


def _fault(error: BaseException, code: str, fence_line: int) -> Fault:
    own = f"<code block: id line {fence_line}>"
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno or 1 for frame in frames if frame.filename == own]
    detail = str(error)
    if isinstance(error, SyntaxError) and error.filename == own:
        lines, detail = [error.lineno or 1], error.msg
    line = min(lines[-1] if lines else 1, code.count("\n") + 2)
    if isinstance(error, AssertionError):
        claim = f"\n{code}".split("\n")[line - 1].strip()
        return Fault(fence_line + line - 1, f"false claim: {claim}; correct the claim or the code")
    fix = "define it above, on this page" if isinstance(error, NameError) else "fix the block"
    return Fault(fence_line + line - 1, f"{type(error).__name__}: {detail}; {fix}")
