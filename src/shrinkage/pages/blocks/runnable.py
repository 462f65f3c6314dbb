"""Work out which blocks a browser can run. It first replays the earlier ones that it can."""

import ast
import json
import random
import sys
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import numpy as np

from shrinkage.pages.values.assignments import written


class Replay:
    """A page's blocks so far. `modules` are those, beyond the standard ones, that a browser has."""

    def __init__(self, modules: Collection[str]) -> None:
        self._modules = modules
        self._blocks: list[str] = []
        self._out_of_reach: set[str] = set()
        """The names that a block which a browser cannot run was the last to set or draw from."""
        self._called_with: dict[str, set[str]] = {}
        """The page's names that each function reads when it is called."""

    def add(self, code: str, names: Mapping[str, Any]) -> str | None:
        """Note a block that has run. If a browser can run it too, give its program as JSON."""
        if not self._modules:
            return None
        tree, own, needed = ast.parse(code), set[str](), set[str]()
        for statement in tree.body:
            reads, writes = _reads(statement), set(written(statement))
            reads = reads.union(*(self._called_with.get(name, ()) for name in reads))
            self._called_with |= {name: reads for name in writes if callable(names.get(name))}
            needed |= reads - own
            own |= writes
        has_modules = all(
            name in self._modules or name.partition(".")[0] in sys.stdlib_module_names
            for name in _imports(tree)
        )
        if not has_modules or needed & self._out_of_reach:
            generators = random.Random, np.random.Generator, np.random.RandomState
            drawn_from = {name for name in needed if isinstance(names.get(name), generators)}
            self._out_of_reach |= own | drawn_from
            return None
        self._out_of_reach -= own
        self._blocks.append(code)
        return json.dumps({"setup": self._blocks[:-1], "code": code})


def _reads(statement: ast.AST) -> set[str]:
    """The names that a statement takes from the page, leaving out its own variables."""
    if isinstance(statement, ast.Name):
        return set() if isinstance(statement.ctx, ast.Store) else {statement.id}
    names = set[str]().union(*map(_reads, ast.iter_child_nodes(statement)))
    if isinstance(statement, ast.AugAssign):
        names.update(written(statement.target))
    if isinstance(statement, (ast.FunctionDef, ast.Lambda)):
        names -= {node.arg for node in ast.walk(statement.args) if isinstance(node, ast.arg)}
        names |= _reads(statement.args)
    loops = [statement] if isinstance(statement, ast.For) else getattr(statement, "generators", [])
    for loop in reversed(loops):
        names = names - set(written(loop.target)) | _reads(loop.iter)
    return names


def _imports(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""
