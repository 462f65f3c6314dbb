"""Make a tree of one side of a relation, by recursive descent."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from shrinkage.pages.formulas import shapes, tree
from shrinkage.pages.formulas.chains import chains
from shrinkage.pages.formulas.cursor import Cursor, spelling, split
from shrinkage.pages.formulas.functions import FUNCTIONS, SPECIAL
from shrinkage.pages.formulas.names import ACCENTS, INDICES
from shrinkage.pages.formulas.tokens import BARS, RELATIONS, ROW_END, Token, inside
from shrinkage.pages.formulas.tree import Node, Number, Operation, Reading, Symbol, Untestable

_SIGNS = ("+", "-", r"\pm", r"\mp")
_SERIES = {r"\sum": "sum", r"\prod": "product", "max": "max", "min": "min"}
_ENCLOSING = {r"\lfloor": "floor", r"\lceil": "ceil", r"\begin{vmatrix}": "det"}
_DIFFERENTIALS = ("d", r"\partial")


def _apply(name: str, *operands: Node) -> Node:
    return Operation(name, operands)


class Parser(Cursor):
    """Reads tokens. `is_function` says which symbols take arguments, and do not multiply."""

    def __init__(
        self, tokens: list[Token], is_function: Callable[[str], bool], reading: Reading
    ) -> None:
        super().__init__(tokens)
        self.is_function, self.reading = is_function, reading
        self.open_bars: list[str] = []

    def whole(self) -> Node:
        """The tree of all the tokens."""
        if len(self.rest) == 1 and self._peek().is_operand:  # most sides are one number
            return self._primary()
        parts = [self._sum()]
        while self._take("∶"):
            parts.append(self._sum())
        node = _apply("ratio", *parts) if parts[1:] else parts[0]
        if self._take(r"\pmod"):
            node = _apply(r"\pmod", node, self._read(self._argument()))
        if self.rest:
            raise self._unreadable()
        return node

    def _parser(self, tokens: list[Token]) -> "Parser":
        return Parser(tokens, self.is_function, self.reading)

    def _read(self, tokens: list[Token]) -> Node:
        return self._parser(tokens).whole()

    def _read_list(self, tokens: list[Token], separator: str = ",") -> tuple[Node, ...]:
        return tuple(map(self._read, split(tokens, separator)))

    # Operators, from the loosest to the tightest.

    def _sum(self) -> Node:
        node = last = self._term()
        while sign := self._take(*_SIGNS):
            if self._take(r"\dots"):
                if not self._take(sign):
                    raise Untestable("an endless series cannot be added up")
                last = shapes.terms_after(last, self._term(), self.reading)
            else:
                last = self._term()
            node = _apply(sign, node, last)
        return node

    def _term(self) -> Node:
        node = self._product()
        while operator := self._take("*", "/", r"\bmod"):
            if operator != "/":
                node = _apply(operator, node, self._product())
                continue
            below = self._factor()
            if self._at_factor() and self.reading.takes("a/bc is a/(bc)"):
                below = _apply("*", below, self._product())
            node = _apply("/", node, below)
            if self._at_factor():
                node = _apply("*", node, self._product())
        return node

    def _product(self, *, is_argument: bool = False) -> Node:
        """Factors side by side, which may be a function's argument without brackets."""
        node = self._factor()
        while self._at_factor() and not (is_argument and self._ends_argument()):
            if self._peek().kind == "number" and not isinstance(node, Operation):
                raise self._unreadable()
            if isinstance(node, (Number, tree.Value)) and self._at_numeric_fraction():
                raise Untestable(r"\frac after a number cannot be read: it may be a mixed number")
            node = _apply("*", node, self._factor())
        return node

    def _at_factor(self) -> bool:
        token = self._peek()
        if token.text in self.open_bars[-1:] and token.facing != "opens":
            return False
        return token.text not in ("", "*", "/", "∶", r"\bmod", r"\pmod", *_SIGNS)

    def _ends_argument(self) -> bool:
        if self._peek().text in (r"\sum", r"\prod", r"\int"):
            return not self.reading.takes("a sum is part of the argument before it")
        return self._peek().text in FUNCTIONS

    def _at_numeric_fraction(self) -> bool:
        parts = [token for item in self.rest[-3:-1] for token in inside(item)]
        return self._peek().text == r"\frac" and all(token.is_operand for token in parts)

    def _factor(self) -> Node:
        if sign := self._take(*_SIGNS):
            return _apply(sign, tree.ZERO, self._factor())
        node = self._primary()
        while True:
            if self._peek().kind == "unit":
                node = _apply("*", node, self._unit())
            elif self._take("^"):
                node = self._raised(node, self._argument())
            elif self._take("!"):
                if self._peek().text == "!":
                    raise Untestable("!! cannot be read")
                node = _apply("factorial", node)
            elif self._take(r"\%"):
                node = _apply("/", node, Number(Fraction(100)))
            elif self._take("'"):
                node = _apply("prime", node)
            elif self._take("_"):
                if spelling(script := self._argument()) == "+":
                    node = _apply("max", node, tree.ZERO)
                else:
                    node = tree.Entry(node, self._subscripted("", script))
            else:
                return node

    def _unit(self) -> Node:
        unit: Node = tree.Unit(self.rest.pop()[0].text)
        return _apply("^", unit, self._read(self._argument())) if self._take("^") else unit

    def _raised(self, base: Node, script: list[Token]) -> Node:
        text = spelling(script)
        if text == r"\top" or (text == "T" and script[0].kind == "name"):
            return _apply("transpose", base)
        if text == r"\circ":
            scale = self._peek().text in ("C", "F")  # a temperature, not an angle
            return base if scale else _apply("*", base, tree.Unit("°"))
        if text == "+" and not isinstance(base, Symbol):
            return _apply("max", base, tree.ZERO)
        if script and script[0].text == "(" and isinstance(base, Symbol) and len(script) == 3:
            raise Untestable(f"the superscript {text} cannot be read")
        return _apply("^", base, self._read(script))

    # Operands.

    def _primary(self) -> Node:
        if not self.rest:
            raise self._unreadable()
        head = self._peek()
        if (head.is_symbol and head.kind != "value") or head.text in ACCENTS:
            return self._symbol_or_call()
        item = self.rest.pop()
        if head.kind == "number":
            places = len(head.text.partition(".")[2])
            return Number(Fraction(head.text), Fraction(places > 0, 2 * 10**places))
        if head.kind == "value" and head.value is not None and not head.is_symbol:
            return tree.Value(head.value)
        if head.kind == "unit":
            return tree.Unit(head.text)
        if len(item) > 1:
            return self._group(item)
        if head.text in (r"\sum", r"\prod") or (head.text in _SERIES and self._peek().text == "_"):
            return self._series(_SERIES[head.text])
        if head.kind == "name":
            return self._standard_function(head.text)
        if head.text in BARS:
            return self._between_bars(head)
        return self._command(head)

    def _command(self, head: Token) -> Node:
        match head.text:
            case r"\frac":
                above, below = self._argument(), self._argument()
                has_variable = below[1:] and (below[1].is_symbol or below[1].text in ACCENTS)
                if above and has_variable and above[0].text == below[0].text in _DIFFERENTIALS:
                    return self._derivative(above, below)
                return _apply("/", self._read(above), self._read(below))
            case r"\binom":
                return _apply("binomial", *(self._read(self._argument()) for _ in range(2)))
            case r"\sqrt":
                order = (
                    self._read(inside(self.rest.pop())) if self._peek().text == "[" else tree.TWO
                )
                return _apply("^", self._read(self._argument()), _apply("/", tree.ONE, order))
            case r"\partial":  # ∂Q/∂β
                body = self._product()
                if self._take("/") and self._take(r"\partial"):
                    return tree.Derivative(body, self._symbol())
            case r"\nabla" if self._take("_"):
                variable = self._parser(self._argument())._symbol()
                return tree.Derivative(self._term(), variable)
            case "{}_":  # a subscript on the left, as in the actuary's survival probability
                label, symbol = "".join(map(_label, self._argument())), self._symbol()
                return Symbol(symbol.stem, f"{label}_{symbol.label}".strip("_"))
            case r"\int":
                return self._integral()
            case r"\infty":
                return _apply("infinity")
        raise self._unreadable(head)

    def _group(self, item: list[Token]) -> Node:
        opening, tokens = item[0].text, item[1:-1]
        if "cases" in opening:
            return tree.Cases(tuple(self._case(row) for row in split(tokens, ROW_END) if row))
        if "matrix" in opening or "array" in opening:
            rows = [self._read_list(row, "&") for row in split(tokens, ROW_END) if row]
            vector = len(rows) == 1 or all(len(row) == 1 for row in rows)
            node: Node = tree.Listing(sum(rows, ()) if vector else tuple(map(tree.Listing, rows)))
        elif opening.startswith(r"\begin"):
            raise self._unreadable(item[0])
        else:
            entries = self._read_list(tokens)
            if opening == r"\langle" and len(entries) == 2:
                return _apply("*", *entries)
            brackets = opening[-1] + item[-1].text[-1]
            node = tree.Listing(entries, brackets) if entries[1:] else _apply("()", entries[0])
        return _apply(_ENCLOSING[opening], node) if opening in _ENCLOSING else node

    def _case(self, row: list[Token]) -> tree.Case:
        body, *cells = split(row, "&")
        tokens = [token for cell in cells for token in cell]
        words = " ".join(token.text for token in tokens if token.kind in ("words", "name"))
        conditions = tuple(
            tree.Comparison(self._read(left), RELATIONS[sign.text], self._read(right))
            for chain in chains(tokens)
            for left, sign, right in zip(
                chain.sides, chain.relations, chain.sides[1:], strict=False
            )
        )
        if re.search(r"\bor\b", words) or not (conditions or re.search("otherwise|else", words)):
            raise Untestable(f'the case "{words.strip()}" cannot be read')
        return tree.Case(self._read(split(body, ",")[0]), conditions)

    def _between_bars(self, bar: Token) -> Node:
        self.open_bars.append(bar.text)
        body = self._sum()
        if not self._take(self.open_bars.pop()):
            raise self._unreadable(bar)
        if bar.text == "|":
            return _apply("bars", body)
        scripts = self._scripts()
        node = _apply("norm", body, self._read(scripts["_"]) if "_" in scripts else tree.TWO)
        return self._raised(node, scripts["^"]) if "^" in scripts else node

    def _standard_function(self, name: str) -> Node:
        scripts = self._scripts()
        if self._peek().text in ("(", "[", r"\{"):
            arguments = self._read_list(inside(self.rest.pop()))
            if self._peek().text == "^" and self.reading.takes("log(x)^2 is log(x^2)"):
                self.rest.pop()
                arguments = (self._raised(arguments[0], self._argument()),)
        else:
            arguments = (self._product(is_argument=True),)
        if name in ("sin", "cos", "tan") and spelling(scripts.get("^", [])) == "-1":
            return _apply(f"arc{name}", *arguments)
        node = _apply(name, *arguments)
        if "_" in scripts:
            if name != "log":
                raise Untestable(f"the subscript of {name} cannot be read")
            node = _apply("/", _apply("ln", *arguments), _apply("ln", self._read(scripts["_"])))
        return self._raised(node, scripts["^"]) if "^" in scripts else node

    def _symbol(self) -> Symbol:
        if accent := self._take(*ACCENTS):
            inner = self._read(self._argument())
            if not isinstance(inner, Symbol):
                raise Untestable(f"{accent} over more than a symbol cannot be read")
            symbol = replace(inner, stem=f"{inner.stem}_{ACCENTS[accent]}")
        elif self._peek().is_symbol and self._peek().kind != "value":
            symbol = Symbol(self.rest.pop()[0].text)
        else:
            raise self._unreadable()
        if self._peek().text == "^" and self._peek(2).text == "_":  # x^2_i is x_i^2
            self.rest[-4:] = self.rest[-2:] + self.rest[-4:-2]
        if self._peek().text == "'" and self._peek(1).text == "_":  # x'_i is x_i'
            self.rest[-3:] = self.rest[-1:] + self.rest[-3:-1]
        if self._take("_"):
            symbol = self._subscripted(symbol.stem, self._argument())
        raised = spelling(self.rest[-2]) if self._peek().text == "^" and self.rest[1:] else ""
        if raised in ("*", r"\star"):
            del self.rest[-2:]
            symbol = replace(symbol, stem=f"{symbol.stem}_star")
        elif re.fullmatch(r"\(\w+\)", raised) and not self.is_function(symbol.name):  # i^{(m)}
            del self.rest[-2:]
            symbol = Symbol(symbol.stem, f"{symbol.label}_{raised[1:-1]}".strip("_"))
        return symbol

    def _subscripted(self, stem: str, script: list[Token]) -> Symbol:
        return Symbol(stem, "".join(map(_label, script)), self._indices(script))

    def _indices(self, script: list[Token]) -> tuple[Node, ...]:
        """A subscript as positions: `ij` and `i,j` are two, `i+1` is one, and a word is none."""
        if any(token.kind == "name" for token in script):
            return ()
        try:
            if all(token.kind for token in script):
                return tuple(self._read([token]) for token in script)
            return self._read_list(script)
        except Untestable:
            return ()

    def _symbol_or_call(self) -> Node:
        if [self._peek(k).text for k in (0, 2, 3)] == ["d", "/", "d"] and self._peek(4).is_symbol:
            self.rest.pop()  # dQ/dβ
            body = self._symbol()
            del self.rest[-2:]
            return tree.Derivative(body, self._symbol())
        symbol, primes = self._symbol(), 0
        while self._peek(primes).text == "'":
            primes += 1
        if self._peek(primes).text not in ("(", "["):
            return symbol
        tokens = inside(self.rest[-1 - primes])
        several = len(split(tokens, ",")) > 1
        if not (self.is_function(symbol.name) or primes or several):
            if symbol.name in SPECIAL and self.reading.takes(
                f"{symbol.name} is the usual function"
            ):
                return _apply(symbol.name, self._read(inside(self.rest.pop())))
            return symbol
        compound = any(token.text in _SIGNS for token in tokens) and not (primes or several)
        if compound and self.reading.takes(f"{symbol.name}(a + b) is a product"):
            return symbol
        del self.rest[-1 - primes :]
        return tree.Call(symbol, self._read_list(tokens), primes)

    # Sums and calculus.

    def _series(self, name: str) -> Node:
        scripts = self._scripts()
        body = self._term()
        index, *start = split(scripts.get("_", []), "=")
        if start and "^" in scripts and len(index) == 1:
            bounds = self._read(start[0]), self._read(scripts["^"])
            return tree.Series(name, index[0].text, body, bounds)
        if start or "^" in scripts or len(index) > 1:
            raise Untestable(f"the range {spelling(scripts.get('_', []))} cannot be read")
        letters = [index[0].text] if index else [k for k in INDICES if k in tree.symbols(body)]
        if not letters:
            return _apply(name, body)
        return reduce(lambda node, letter: tree.Series(name, letter, node), letters, body)

    def _derivative(self, above: list[Token], below: list[Token]) -> Node:
        top = self._parser(above[1:])
        top._scripts()
        node = top.whole() if top.rest else self._product()
        bottom = self._parser(below)
        while bottom._take(*_DIFFERENTIALS):
            variable, order = bottom._symbol(), spelling(bottom._scripts().get("^", [])) or "1"
            if order not in ("1", "2"):
                raise Untestable(f"a derivative of order {order} cannot be tested")
            for _ in range(int(order)):
                node = tree.Derivative(node, variable)
        if bottom.rest:
            raise bottom._unreadable()
        return node

    def _integral(self) -> Node:
        scripts, body = self._scripts(), list[Token]()
        while self.rest and not (self._peek().text == "d" and self._peek(1).is_symbol):
            body += self.rest.pop()
        if len(scripts) < 2 or not self._take("d"):
            raise Untestable(r"\int without two limits and a differential cannot be read")
        bounds = self._read(scripts["_"]), self._read(scripts["^"])
        return tree.Integral(self._read(body) if body else tree.ONE, self._symbol(), bounds)


def _label(token: Token) -> str:
    """A token's part in a symbol's name: `x_{i+1}` is `x_iplus1`."""
    if token.kind == "value":
        return str(getattr(token.value, "text", token.value))
    return {"+": "plus", "-": "minus"}.get(token.text) or re.sub(r"\\overline|\W", "", token.text)
