"""Find the fences, formulas and values in a page's source."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_FENCE = re.compile(r"^(?P<indent>[> ]*)(?P<mark>`{3,}(?=[^`\n]*$)|~{3,})(?P<header>.*)$", re.M)
_OPENING = re.compile(
    r"(?P<comment><!--)|(?P<ticks>`+)|(?P<macro>\\(?:val|const|let)\{)|(?P<dollar>\\\$)"
    r"|(?P<display>\$\$|\\\[)|(?P<inline>\$|\\\()|\\[\\`]"
)
_MACRO_IN_CODE = re.compile(r"(\\?)\\(val|const)\{")
_MACRO = re.compile(r"(\\?)\\(?:(val|const|unchecked|let)\{|assume\b)")
_BRACES = re.compile(r"""[{}]|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\n[> ]*\n""")
_PLAIN_BRACES = re.compile(r"[{}]|\n[> ]*\n")
_IN_MATHS = re.compile(r"\\(?:val|const)\{|\\.|\$\$?|\n[> ]*\n", re.S)
_IN_CODE = re.compile(r"`+|\n[> ]*\n")
_CLOSER = {"$$": "$$", "$": "$", r"\[": r"\]", r"\(": r"\)"}


class Part(NamedTuple):
    """A stretch of source. The `raw` texts of all parts make up the whole."""

    kind: str
    """One of text, hidden, dollar, fence, code, val, const, let, inline, display and fault;
    or in a formula, assume and unchecked."""
    raw: str
    body: str = ""
    """What lies between the delimiters, a fault's message, or what is left of a comment."""
    indent: str = ""
    header: str = ""


_OPEN_COMMENT = Part("text", "<!--")


@lru_cache(maxsize=32)
def parts(source: str) -> tuple[Part, ...]:
    """Split a page, in reading order. A fence inside an HTML comment is no block."""
    return tuple(part for part in _parts(source) if part.raw)


def _parts(source: str) -> Iterator[Part]:
    done = 0
    while fence := _FENCE.search(source, done):
        prose = list(_prose(source[done : fence.start()]))
        if _OPEN_COMMENT in prose and (end := source.find("-->", fence.start())) >= 0:
            yield from (prose := prose[: prose.index(_OPEN_COMMENT)])
            start, done = done + sum(len(part.raw) for part in prose), end + 3
            yield Part("hidden", source[start:done], "<!-- -->")
            continue
        yield from prose
        indent = fence["indent"]
        close = re.compile(rf"^{indent}{fence['mark']} *$", re.M).search(source, fence.end())
        if not close:
            yield Part("fault", fence[0], f"close this fence with {fence['mark']}, indented alike")
            done = fence.end()
            continue
        lines = source[fence.end() + 1 : close.start()].split("\n")[:-1]
        raw, done = source[fence.start() : close.end()], close.end()
        if any(line[: len(indent)].rstrip("> ") for line in lines):
            yield Part("fault", raw, "indent every line of this block as far as its fence")
        else:
            code = "\n".join(line[len(indent) :] for line in lines)
            yield Part("fence", raw, code, indent, fence["header"].strip())
    yield from _prose(source[done:])


def macros(text: str, *, in_code: bool = False) -> Iterator[Part]:
    r"""Split a formula or inline code at our macros. In code, `\\val{` escapes one."""
    done = 0
    while match := (_MACRO_IN_CODE if in_code else _MACRO).search(text, done):
        if match[1] and in_code:
            yield Part("text", text[done : match.start()] + match[0][1:])
            done = match.end()
            continue
        yield Part("text", text[done : match.end(1)])
        yield (part := _macro(text, match.end(1)) if match[2] else Part("assume", r"\assume"))
        done = match.end(1) + len(part.raw)
    yield Part("text", text[done:])


def _prose(text: str) -> Iterator[Part]:
    done = 0
    while match := _OPENING.search(text, done):
        start, kind = match.start(), match.lastgroup
        part = Part("text", match[0])
        if kind == "comment" and (end := text.find("-->", start)) >= 0:
            part = Part("hidden", comment := text[start : end + 3], comment)
        elif kind == "ticks":
            part = _code(text, match)
        elif kind == "macro":
            part = _macro(text, start)
        elif kind == "dollar":
            part = Part("dollar", match[0])
        elif kind in ("inline", "display"):
            part = _maths(text, match, kind)
        if part.kind == "let":
            start, part = _with_its_line(text, start, part, done)
        yield Part("text", text[done:start])
        yield part
        done = start + len(part.raw)
    yield Part("text", text[done:])


def _with_its_line(text: str, start: int, part: Part, done: int) -> tuple[int, Part]:
    r"""Widen a `\let` over the space beside it, or over its line if nothing else is there."""
    end, line = start + len(part.raw), text.rfind("\n", 0, start) + 1
    end += len(text[end:]) - len(text[end:].lstrip(" "))
    if line >= done and not text[line:start].strip("> ") and text[end : end + 1] in ("\n", ""):
        start, end = line, end + 1
    return start, part._replace(raw=text[start:end])


def _code(text: str, opening: re.Match[str]) -> Part:
    for match in _IN_CODE.finditer(text, opening.end()):
        if match[0] == opening[0]:
            return Part("code", text[opening.start() : match.end()])
        if match[0][0] == "\n":
            break
    return Part("text", opening[0])


def _macro(text: str, start: int) -> Part:
    brace, depth = text.index("{", start), 0
    name = text[start + 1 : brace]
    for match in (_PLAIN_BRACES if name == "unchecked" else _BRACES).finditer(text, brace):
        depth += (match[0] == "{") - (match[0] == "}")
        if depth == 0:
            return Part(name, text[start : match.end()], text[brace + 1 : match.start()].strip())
        if match[0][0] == "\n":
            break
    return Part("fault", text[start : brace + 1], f"\\{name}{{ is never closed; add the }}")


def _maths(text: str, opening: re.Match[str], kind: str) -> Part:
    start, done, closer = opening.start(), opening.end(), _CLOSER[opening[0]]
    while (match := _IN_MATHS.search(text, done)) and match[0][0] != "\n":
        done = match.end()
        if match[0].endswith("{") and len(match[0]) > 2:
            done = match.start() + len(_macro(text, match.start()).raw)
        elif match[0] == closer:
            raw, body = text[start:done], text[opening.end() : match.start()]
            if closer == "$" and body != body.strip():
                break
            before = text[text.rfind("\n", 0, start) + 1 : start]
            if kind == "display" and not re.fullmatch(r"[> ]*([-*+:] +|\d+\. +)?", before):
                return Part("fault", raw, "start display maths on a line of its own")
            if before.lstrip().startswith(">"):
                body = re.sub(r"\n[> ]+", "\n", body)
            return Part(kind, raw, body)
    return Part(
        "fault",
        opening[0],
        f"{opening[0]} opens maths that is not closed in its paragraph; close it with {closer} "
        "(no space just inside a single $), or write \\$ for a dollar sign",
    )
