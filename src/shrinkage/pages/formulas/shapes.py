"""Recognize patterns in trees, such as what a relation is for."""

from shrinkage.pages.formulas import tree
from shrinkage.pages.formulas.tree import (
    Call,
    Comparison,
    Node,
    Number,
    Operation,
    Reading,
    Symbol,
    Untestable,
)

_UNREADABLE_DOTS = r"the terms that \dots stands for cannot be read"


def subject(side: Node) -> tuple[str, tuple[str, ...]] | None:
    """The name and parameters that a side could define, as `x`, `R^2` and `f(x)` could."""
    match side:
        case Symbol():
            return side.name, ()
        case Operation("^", (Symbol() as base, Number(2))):
            return f"{base.name}_squared", ()
        case Operation("*", (Symbol() as function, Operation("()", (Symbol() as parameter,)))):
            return function.name, (parameter.name,)
        case Call(function, arguments, 0):
            names = [argument.name for argument in arguments if isinstance(argument, Symbol)]
            return (function.name, tuple(names)) if len(names) == len(arguments) else None
    return None


def arguments_of_rule(claim: Comparison) -> set[str]:
    """The variables for which a relation gives a function or a derivative: x, in `f'(x) = 2x`."""
    match claim.left:
        case Call(_, arguments):
            variables = {argument.name for argument in arguments if isinstance(argument, Symbol)}
        case tree.Derivative(_, variable):
            variables = {variable.name}
        case _:
            return set()
    return variables & tree.symbols(claim.right) if claim.sign == "=" else set()


def is_simple(side: Node) -> bool:
    """Whether a side is a number, or one symbol with at most a sign or bars."""
    match side:
        case Operation("bars", (inner,)) | Operation("-", (Number(0), inner)):
            return is_simple(inner)
    return isinstance(side, Symbol) or not tree.symbols(side)


def is_fixed_point(claim: Comparison) -> bool:
    r"""Whether a symbol is set equal to a sum that holds it, as in `\mu = c + \phi\mu`."""
    is_sum = isinstance(claim.right, Operation) and claim.right.name in ("+", "-")
    return (
        claim.sign == "="
        and is_sum
        and claim.left in tree.walk(claim.right)
        and isinstance(claim.left, Symbol)
    )


def is_product(side: Node) -> bool:
    """Whether a side has no terms to add, as `Q` and `2nQ` have none."""
    return not any(getattr(node, "name", "") in ("+", "-") for node in tree.walk(side))


def is_zero_or_one(side: Node) -> bool:
    """Whether a side is a typed 0 or 1, as a constraint's is."""
    return side in (tree.ZERO, tree.ONE)


def picks_entries(left: Node, right: Node) -> bool:
    r"""Whether an equation singles out some entries of a vector, as `\beta_j = 0` does."""
    return isinstance(left, Symbol) and left.label in ("i", "j") and isinstance(right, Number)


def needs_shapes(claim: Comparison, undeclared: set[str]) -> bool:
    """Whether undeclared symbols may be vectors, matrices or functions, and not just numbers."""
    nodes = list(tree.walk(claim))
    for node in nodes:
        match node:
            case Operation("transpose" | "norm" | "det" | "rank" | "tr", (operand, *_)):
                if tree.symbols(operand) & undeclared:
                    return True
            case Operation("^", (_, Symbol("T"))) if "T" in undeclared:
                return True
    applied = [
        node.operands[0].name
        for node in nodes
        if isinstance(node, Operation) and node.name == "*" and isinstance(node.operands[0], Symbol)
        if getattr(node.operands[1], "name", "") == "()"
    ]
    mentions = [node.name for node in nodes if isinstance(node, Symbol)]
    functions = {name for name in applied if applied.count(name) == mentions.count(name)}
    capitals = [name for name in undeclared if name.isascii() and name[0].isupper()]
    return len(capitals) > 1 or bool(functions & undeclared)


def terms_after(first: Node, last: Node, reading: Reading) -> Node:
    r"""The terms after `first` in `a_1 + \dots + a_n`, or in `v^2 + \dots + v^n`.

    Outside a subscript the step need not be one, so that reading can only confirm a relation.
    """
    ends: set[tuple[Node, Node]] = set()

    def general(a: Node, b: Node) -> Node:
        match a, b:
            case Symbol(stem, _, (low,)), Symbol(other, _, (high,)) if stem == other and a != b:
                ends.add((low, high))
                return Symbol(stem, "…", (Symbol("…"),))
        if isinstance(a, Operation) and isinstance(b, Operation) and a.name == b.name:
            return Operation(a.name, tuple(map(general, a.operands, b.operands)))
        if a == b:
            return a
        if isinstance(b, Operation) and b.name == "^" and b.operands[0] == a:
            return general(Operation("^", (a, tree.ONE)), b)
        if not (isinstance(a, Number) and reading.takes("dots count up by one")):
            raise Untestable(_UNREADABLE_DOTS)
        ends.add((a, b))
        return Symbol("…")

    body = general(first, last)
    if len(ends) != 1:
        raise Untestable(_UNREADABLE_DOTS)
    low, high = ends.pop()
    return tree.Series("sum", "…", body, (Operation("+", (low, tree.ONE)), high))
