"""What a project's options and a page's front matter ask for."""

import importlib
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any

from shrinkage.pages.audit import numerals
from shrinkage.pages.faults import Fault
from shrinkage.pages.host import Host

OPTIONS: dict[str, tuple[Any, str]] = {
    "strict": (False, "Whether to refuse an unchecked relation that has no mark."),
    "notation": ("", "The module that gives the usual symbols their meanings."),
    "unaudited": (["reference/*"], "The pages that may opt out of the audit."),
    "link_assets": (True, "Whether each page links the styles and script itself."),
    "runnable": ([], "The modules that a browser has, for running blocks."),
    "workers": (1, "How many pages may run at once, each in a process of its own."),
}
"""The extension's options, with their defaults."""
Options = Mapping[str, Any]


@dataclass(frozen=True)
class Settings:
    """How one page is converted."""

    audited: bool = True
    strict: bool = False
    """Whether an unchecked relation needs a mark."""
    formats: str = ""
    """The default formats of values."""
    notation: Mapping[str, Any] = field(default_factory=dict)
    """The names in the project's notation module."""
    runnable: Sequence[str] = ()


def settings_of(host: Host, options: Options) -> Settings:
    """A page's settings. From here on, its project's modules can be imported."""
    if host.root and str(host.root) not in sys.path:
        sys.path.append(str(host.root))
    notation = options["notation"]
    return Settings(
        audited=host.meta.get("audit") is not False,
        strict=options["strict"],
        formats=str(host.meta.get("format", "")),
        notation=vars(importlib.import_module(notation)) if notation else {},
        runnable=options["runnable"],
    )


def front_matter_faults(
    host: Host, options: Options, lines: list[str], *, audited: bool
) -> Iterator[Fault]:
    """Numerals in the title or the description, or else an opt-out that is not allowed."""

    def line_of(key: str) -> int:
        return next((n for n, line in enumerate(lines, 1) if line.startswith(key)), 1)

    if audited:
        for key in "title", "description":
            yield from numerals.typed_in_label(str(host.meta.get(key, "")), key, line_of(key))
    elif not any(fnmatchcase(host.path, pattern) for pattern in options["unaudited"]):
        message = (
            "this page may not opt out of the audit; remove audit: false, "
            "or list the page in the extension's unaudited option"
        )
        yield Fault(line_of("audit"), message)
