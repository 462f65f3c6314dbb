"""Remember the statement that last set each of a page's names."""

import ast
import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from textwrap import dedent
from typing import Any

_COMMENT = re.compile(r"\s*# (?!fmt:|noqa|type:)(.+)")


@dataclass(frozen=True)
class Assignment:
    """How a name got its value."""

    expression: ast.expr | None = None
    comment: str = ""
    """The comment that ends its line."""
    is_parameter: bool = False
    is_stale: bool = False
    """Whether a name in the expression was set again further down the block."""


class Assignments:
    """Each name's last assignment, beside the names as they stood after its block."""

    def __init__(self) -> None:
        self._found: dict[str, tuple[Assignment, Mapping[str, Any], Assignments]] = {}

    def __getitem__(self, name: str) -> tuple[Assignment, Mapping[str, Any], "Assignments"]:
        """The assignment, and the names and assignments that its expression refers to."""
        return self._found.get(name) or (Assignment(), {}, self)

    def after(self, code: str | Callable[..., Any], names: Mapping[str, Any]) -> "Assignments":
        """These assignments, followed by those of a block or of a function's body."""
        later, snapshot = Assignments(), dict(names)
        if isinstance(code, str):
            new = _in_block(code)
        else:
            new, snapshot = _in_function(code), code.__globals__ | snapshot
        later._found = self._found | {name: (each, snapshot, later) for name, each in new.items()}
        return later


def _in_block(code: str) -> dict[str, Assignment]:
    return _assignments(ast.parse(code).body, code)


@cache
def _in_function(function: Callable[..., Any]) -> dict[str, Assignment]:
    code = dedent(inspect.getsource(function))
    parameters = inspect.signature(function).parameters
    body = getattr(ast.parse(code).body[0], "body", [])
    return dict.fromkeys(parameters, Assignment(is_parameter=True)) | _assignments(body, code)


def _assignments(statements: list[ast.stmt], code: str) -> dict[str, Assignment]:
    found, lines, set_later = dict[str, Assignment](), code.split("\n"), set[str]()
    for statement in reversed(statements):
        changed = set(written(statement))
        if isinstance(statement, ast.Assign):
            last = lines[(statement.end_lineno or 1) - 1].encode()[statement.end_col_offset :]
            comment = _COMMENT.fullmatch(last.decode())
            for target in statement.targets:
                for name, value in _pairs(target, statement.value):
                    read = {node.id for node in ast.walk(value) if isinstance(node, ast.Name)}
                    stale = bool(read & (set_later | changed))
                    words = comment[1] if comment else ""
                    found.setdefault(name, Assignment(value, words, is_stale=stale))
        for name in changed:
            found.setdefault(name, Assignment())
        set_later |= changed
    return found


def _pairs(target: ast.expr, value: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    """Each name in a target, with the part of the value that it takes."""
    if isinstance(target, ast.Name):
        yield target.id, value
    elif isinstance(target, ast.Tuple | ast.List):
        parts = getattr(value, "elts", None)
        if any(isinstance(each, ast.Starred) for each in [*target.elts, *(parts or [])]):
            return
        for at, each in enumerate(target.elts):
            part = parts[at] if parts else ast.Subscript(value, ast.Constant(at), ast.Load())
            yield from _pairs(each, part)


def written(node: ast.AST) -> Iterator[str]:
    """The names that a statement sets, or alters through an index or a method."""
    match node:
        case ast.Constant():
            pass
        case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
            yield name
        case ast.alias(name, alias):
            yield alias or name.partition(".")[0]
        case ast.Subscript(whole, ctx=ast.Store()) | ast.Attribute(whole, ctx=ast.Store()):
            yield from [each.id for each in ast.walk(whole) if isinstance(each, ast.Name)][:1]
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
            yield name
        case ast.comprehension() | ast.Name():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from written(child)
