"""Audit the text of a rendered page, and trace each fault to its line in the source."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from html.parser import HTMLParser
from itertools import takewhile

from shrinkage.pages.audit.numerals import advice, typed
from shrinkage.pages.faults import Fault

VALUE = "\ufffc"
"""Stands for a computed value in the text that is audited."""
UNCHECKED = "this relation between values is not checked; write it as one formula"
PRINTED_SUM = re.compile(r"\d[ )]*[-+−×*/÷][ (−-]*\d[\d.,/%]*[ )]*[=≈<>≤≥≠][ (−-]*\d")
"""Arithmetic in printed prose."""

_LOOSE_RELATION = re.compile(rf"{VALUE}[²³%]?(?: [a-z]{{3,}})?[ )]*[=≈<>≤≥≠][ (−□£€-]*{VALUE}")
_TYPED_OUTPUT = 'typed output "{}"; run the block with exec="on", or print it from one'
_INLINE = {"a", "abbr", "b", "em", "i", "mark", "small", "span", "strong", "sub", "sup", "u"}
_UNSEEN = {"footnote-ref", "footnote-backref", "linenos"}


def audit(page_html: str, source: list[tuple[int, str]]) -> Iterator[Fault]:
    """Faults in a rendered page's text, each traced to one of the numbered lines of `source`."""
    if found := _findings(page_html):
        finder = _Finder(source)
        yield from (Fault(finder.line(match), message) for match, message in found)


@lru_cache(maxsize=32)
def _findings(page_html: str) -> list[tuple[re.Match[str], str]]:
    """Each fault's text and message. A question's variants have the same text."""
    reader = _Text()
    reader.feed(page_html)
    reader.close()
    found = []
    for place, pieces in reader.runs:
        text = "".join(pieces)
        message = _TYPED_OUTPUT.format if place == "pre" else advice
        found += [(match, message(match[0])) for match in typed(text)]
        if place not in ("pre", "code"):
            found += [
                (match, f"{match[0]} is shown as raw TeX; put it between $ signs, or respell it")
                for match in re.finditer(r"\\[a-zA-Z]+", text)
            ]
        found += [(match, UNCHECKED) for match in _LOOSE_RELATION.finditer(text)]
    return found


class _Finder:
    """Trace rendered text to the source line on which it has the most similar neighbors."""

    def __init__(self, source: list[tuple[int, str]]) -> None:
        merged: dict[int, str] = defaultdict(str)
        for line, text in source:
            merged[line] += text
        self.lines = {line: html.unescape(text) for line, text in merged.items()}
        self.taken: set[tuple[int, int]] = set()

    def line(self, match: re.Match[str]) -> int:
        before, after = _context(match)
        for needle in match[0], match[0][0]:
            places = []
            for line, text in self.lines.items():
                for other in re.finditer(re.escape(needle), text) if needle in text else ():
                    left, right = _context(other)
                    likeness = _common_prefix(before, left) + _common_prefix(after, right)
                    fresh = (line, other.start()) not in self.taken
                    places.append((fresh, likeness, -line, -other.start()))
            if places:
                _, _, line, start = max(places)
                self.taken.add((-line, -start))
                return -line
        return min(self.lines, default=1)


def _common_prefix(one: str, other: str) -> int:
    """How many characters two texts share at their start."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _context(match: re.Match[str]) -> tuple[str, str]:
    """The words on the match's own line, read outwards from it. A line's end counts as one."""
    before = match.string[max(match.start() - 60, 0) : match.start()].rpartition("\n")[2]
    after = match.string[match.end() : match.end() + 60].partition("\n")[0]
    before, after = (re.sub(rf"[^\w{VALUE}]", "", text) for text in (before, after))
    return before[::-1] + "\n", after + "\n"


class _Text(HTMLParser):
    """Collect the text that a reader sees or hears, in runs of prose, code and pre."""

    def __init__(self) -> None:
        super().__init__()
        self.labels: list[str] = []
        """The text of attributes such as `alt`, which is a run of its own."""
        self.runs: list[tuple[str, list[str]]] = [("", self.labels), ("", [])]
        self.skipping = self.last_tag = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named, self.last_tag = dict(attrs), tag
        if tag in ("script", "style") or _UNSEEN & set((named.get("class") or "").split()):
            self.skipping = self.skipping or tag
        if self.skipping:
            return
        for name in "alt", "title", "aria-label", "placeholder", "value":
            self.labels.append(f"{named.get(name) or ''}\n")
        if tag == "pre" or (tag == "code" and self.runs[-1][0] != "pre"):
            self.runs.append((tag, []))
        elif tag not in _INLINE:
            self.runs[-1][1].append("\n")

    def handle_endtag(self, tag: str) -> None:
        self.last_tag = ""
        if tag == self.skipping:
            self.skipping = ""
        elif tag == self.runs[-1][0]:
            self.runs.append(("", []))
        elif tag not in _INLINE:
            self.runs[-1][1].append("\n")

    def handle_data(self, data: str) -> None:
        index = self.last_tag in ("sub", "sup") and len(data) == 1 and data.isdigit()
        if not self.skipping and not index:
            self.runs[-1][1].append(data)
