"""Draft one page: run its blocks, fill in its values, and check and render its formulas."""

import html
import re
import threading
from collections.abc import Iterator
from contextvars import ContextVar
from textwrap import indent
from typing import Any

from shrinkage.pages import source
from shrinkage.pages.audit import numerals, totals
from shrinkage.pages.audit.text import PRINTED_SUM, UNCHECKED, VALUE
from shrinkage.pages.blocks import modules
from shrinkage.pages.blocks.headers import read_header
from shrinkage.pages.blocks.listings import layout
from shrinkage.pages.blocks.runnable import Replay
from shrinkage.pages.blocks.session import Session
from shrinkage.pages.draft import Draft
from shrinkage.pages.faults import Fault, Refusal
from shrinkage.pages.formulas import arithmetic, brackets, render
from shrinkage.pages.formulas.check import Checker
from shrinkage.pages.formulas.formula import Formula, grouped
from shrinkage.pages.formulas.relations import Relation, Verdict
from shrinkage.pages.garbage import seldom_collected
from shrinkage.pages.host import Host
from shrinkage.pages.placeholders import PLACEHOLDER, Placeholders, placeholder
from shrinkage.pages.record import Record, Ruling
from shrinkage.pages.settings import Options, Settings, front_matter_faults, settings_of
from shrinkage.pages.source import Part
from shrinkage.pages.values import expressions, formats
from shrinkage.pages.values.assignments import Assignments
from shrinkage.pages.values.expressions import Value
from shrinkage.pages.values.provenance import IN_CODE, Explainer

_running: ContextVar["Page"] = ContextVar("page")
_ONE_AT_A_TIME = threading.RLock()
"""Blocks capture standard output and warnings, which all threads share."""


def draft_page(host: Host, options: Options, text: str) -> Draft:
    """Draft a page with the settings of its project and its front matter."""
    page, front = Page(host, settings_of(host, options)), host.front_matter(text)
    page.faults += front_matter_faults(host, options, front, audited=page.audited)
    return page.draft(text.removeprefix("\ufeff"), len(front) + 1)


class Page:
    """The state of one conversion. A fragment has `names` in place of blocks."""

    def __init__(self, host: Host, settings: Settings, names: dict[str, Any] | None = None) -> None:
        self.host, self.settings, self.audited = host, settings, settings.audited
        self.record = Record()
        self.faults: list[Fault] = []
        self.placeholders = Placeholders()
        self.assignments = Assignments()
        self._names = names or {}
        self._session: Session | None = None
        self._replay = Replay(settings.runnable)
        self._checker = Checker(settings.notation)
        self._formulas: list[tuple[Formula, list[Relation]]] = []
        self._prose: list[tuple[int, str]] = []
        self._total_rows: list[int] = []
        self._broken = False
        r"""Whether a block or a `\let` has failed, so that later names cannot be trusted."""

    def draft(self, text: str, line: int = 1) -> Draft:
        """Do all that needs the page's code, for a text that starts on this line."""
        with _ONE_AT_A_TIME, seldom_collected():
            text = self._expand(text, line)
        self.record.rulings += map(Ruling.on, self._checker.finish())
        self.faults += self._formula_faults()
        prose = self._prose if self.audited else None
        return Draft(text, self.placeholders, self.record, self.faults, prose, self._total_rows)

    def _expand(self, text: str, line: int, *, printed: bool = False) -> str:
        """Markdown in which placeholders stand for values, formulas and HTML output."""
        expanded, starts_line = [], True
        for part in source.parts(text):
            try:
                result = self._part(part, line, printed)
            except Refusal as refusal:
                self.faults.append(Fault(line, str(refusal)))
                self._broken |= part.kind in ("fence", "let")
                result = ""
            expanded.append(result)
            if part.kind in ("text", "val", "const", "code"):
                words = part.raw if part.kind == "text" else "value"
                self._checker.read_prose(words, starts_line=starts_line)
            starts_line = part.raw.endswith("\n")
            if part.kind == "text":
                rows = totals.rows_in_markdown(part.raw)
                self._total_rows += [line if printed else line + below for below in rows]
            if not printed:
                own = part.kind in ("text", "code") or (part.kind, result) == ("fence", part.raw)
                seen = result if own or part.kind in ("val", "const", "inline") else ""
                self._prose += enumerate(PLACEHOLDER.sub(VALUE, seen).split("\n"), line)
                line += part.raw.count("\n")
        return "".join(expanded)

    def _formula_faults(self) -> Iterator[Fault]:
        """The faults that wait for the end, since a later formula can change a verdict."""
        for formula, relations in self._formulas:
            for relation in relations:
                if relation.verdict is Verdict.FALSE:
                    yield Fault(relation.line, relation.cause)
                elif relation.is_unexplained and self.settings.strict:
                    fix = "failing that, mark it \\assume or \\unchecked{reason}"
                    yield Fault(relation.line, f"not checked: {relation.cause}; {fix}")
            if self.audited and not formula.printed:
                for token, numeral in numerals.typed_in_formula(formula, relations):
                    yield Fault(formula.line_of(token), numerals.advice(numeral))

    def _part(self, part: Part, line: int, printed: bool) -> str:
        if part.kind == "fault":
            raise Refusal(part.body)
        if part.kind == "fence":
            return part.raw if printed else self._fence(part, line)
        if part.kind == "hidden":
            return part.body
        if part.kind == "let":
            return self._declare(part, line)
        if part.kind == "dollar":
            return self.placeholders.inline(["$"], "$", (False, False))
        if part.kind == "text" and printed and self.audited and PRINTED_SUM.search(part.raw):
            raise Refusal(UNCHECKED)
        if part.kind == "code":
            if re.match(r"`+ *python +exec=.*\n", part.raw):
                raise Refusal("this block is not run; open it with ``` on a line of its own")
            pieces = source.macros(part.raw, in_code=True)
            return "".join(self._in_prose(piece, line, in_code=True) for piece in pieces)
        if part.kind in ("inline", "display"):
            return self._formula(part, line, printed)
        return self._in_prose(part, line)

    def _fence(self, part: Part, line: int) -> str:
        options = read_header(part.header)
        if "exec" not in options:
            if self.audited and re.search(r"\\(val|const)\{", part.body):
                raise Refusal("values are not filled in inside a fence; print them from a block")
            return part.raw
        if self._broken:
            return ""
        if self._session is None:
            self._session = Session()
            self._names = self._session.names
        self._checker.scope.end_example()
        token = _running.set(self)
        try:
            output = self._session.run(part.body, line)
        finally:
            _running.reset(token)
        if isinstance(output, Fault):
            self.faults.append(output)
            self._broken = True
            return ""
        self._require_watched()
        self.assignments = self.assignments.after(part.body, self._names)
        if self.audited:
            self.faults += numerals.typed_in_print(part.body, line)
            self.faults += numerals.typed_in_label(options.get("title", ""), "title", line)
        if seen := _visible(output) if "html" in options else output.rstrip():
            self.record.pins.append(f"printed:\n{indent(seen, '    ')}")
        if re.search(r"\b(nan|NaN)\b", seen):
            raise Refusal("this block prints nan; fix the computation")
        if "html" in options and output:
            output = self.placeholders.block(output)
        elif "result" not in options:
            output = self._expand(output, line, printed=True)
        program = self._replay.add(part.body, self._session.names)
        is_offered = options.get("source") == "folded"
        address = self.host.publish(program, ".json") if program and is_offered else ""
        listing = layout(part.body, output, options, self.placeholders, address)
        return indent(f"\n{listing}\n", part.indent, lambda _: True) + part.indent

    def _require_watched(self) -> None:
        """A builder that caches pages would keep old numbers after a change to unwatched code."""
        root, watched = self.host.root, self.host.watched
        if root and watched is not None and (paths := modules.unwatched(root, watched)):
            raise Refusal(
                "Zensical would keep this page's old numbers when code that it imports changes; "
                f"add to mkdocs.yml: watch: [{', '.join(paths)}]"
            )

    def _value(self, part: Part, line: int) -> Value | None:
        """A computed value, unless it has a fault."""
        try:
            expression, tree, spec = expressions.split(part.body)
            if self._broken:  # the names that it needs may never have been set
                return None
            value = expressions.evaluate(tree, self._names)
            spec = spec or formats.usual_format(value, self.settings.formats)
            shown = formats.display(value, spec)
        except Refusal as refusal:
            self.faults.append(Fault(line, f"{part.raw}: {refusal}"))
            return None
        self.record.values += 1
        self.record.pins.append(f"{' '.join(part.body.split())} = {formats.written(shown, 'text')}")
        explainer = Explainer(self._names, self.assignments, self.settings.notation.get("describe"))
        if (origin := explainer.explain(tree.body)).startswith(IN_CODE):
            self.record.in_code.setdefault(origin, f"{self.host.path}:{line}: {expression}")
        return Value(expression, shown, origin)

    def _constant(self, part: Part) -> str:
        if not part.body:
            raise Refusal("\\const{} is empty; put the numeral inside it")
        self.record.constants += 1
        self.record.pins.append(f"const {part.body}")
        return part.body

    def _in_prose(self, part: Part, line: int, *, in_code: bool = False) -> str:
        if part.kind == "fault":
            raise Refusal(part.body)
        if part.kind == "const":
            return self.placeholders.inline([html.escape(part.body)], self._constant(part))
        if part.kind != "val":
            return part.raw
        if not (value := self._value(part, line)):
            return self.placeholders.inline([""])
        text, numeric = formats.written(value.shown, "text"), not isinstance(value.shown, str)
        if in_code and numeric:
            text = text.replace("−", "-")
        markup = f"<span {value.attributes()}>{html.escape(text)}</span>"
        return self.placeholders.inline([markup], text, (numeric, numeric))

    def _declare(self, part: Part, line: int) -> str:
        self.record.pins.append(f"let: {' '.join(part.body.split())}")
        if not self._broken:
            self._checker.scope.declare(part.body, self._names, line)
        return ""

    def _formula(self, part: Part, line: int, printed: bool) -> str:
        text = " ".join(part.body.split())
        self.record.pins.append(f"formula: {text}")
        formula = Formula(text, line, part.kind == "display", printed)
        complete = self._fill(formula, part.body)
        if re.search(r"(?<!\\)%", " ".join([formula.tex, *formula.constants.values()])):
            raise Refusal("TeX hides a % and all that follows it; write \\%, or the format :.0%")
        markup = render.render(formula)
        if token := brackets.left_open(formula.tex, formula.tokens):
            fix = "add its partner"
            if token.text == "|":
                fix += ', or write \\mid for "given"'
            self.faults.append(Fault(formula.line_of(token), f"{token.text} is unmatched; {fix}"))
        elif self.audited and formula.display and formula.starts_midway():
            raise Refusal("this formula continues another, so is not checked; join them in aligned")
        elif complete and not self._broken:
            overstated = [each for chain in formula.chains for each in arithmetic.overstated(chain)]
            self.faults += [Fault(formula.line_of(token), why) for token, why in overstated]
            if not overstated:
                self._formulas.append((formula, self._checker.read_formula(formula)))
        return self.placeholders.inline(markup, numeric=formula.numeric_ends())

    def _fill(self, formula: Formula, body: str) -> bool:
        """Put a formula's source into it, and say whether all its values were sound."""
        for piece in source.macros(body):
            self._add(piece, formula)
        return len(formula.values) + len(formula.constants) == len(formula.sources)

    def _add(self, piece: Part, formula: Formula) -> None:
        slot = len(formula.sources)
        mark = placeholder(slot)
        match piece.kind:
            case "fault":
                raise Refusal(piece.body)
            case "let":
                raise Refusal("put \\let before the formula, outside its $ signs")
            case "text":
                mark = piece.raw
            case "assume":
                formula.assumed, mark = True, ""
            case "unchecked":
                if not piece.body:
                    raise Refusal("\\unchecked{} is empty; give the reason inside it")
                formula.reason, mark = " ".join(piece.body.split()), ""
            case "const":
                formula.sources[mark] = formula.constants[slot] = grouped(self._constant(piece))
            case "val":
                below = 0 if formula.printed else formula.tex.count("\n")
                formula.sources[mark] = "x"  # so that the rest still renders, after a fault
                if value := self._value(piece, formula.line + below):
                    formula.sources[mark], formula.values[slot] = value.expression, value.shown
                    formula.attributes[mark] = value.attributes()
        formula.tex += mark if piece.kind == "text" else mark + "\n" * piece.raw.count("\n")


def _visible(markup: str) -> str:
    """The text of printed HTML. Figures and forms pin their own data."""
    text = re.sub(r"<(svg|form).*?</\1>|<[^<>]*>", " ", markup, flags=re.S)
    return " ".join(html.unescape(text).split())


def running() -> Page | None:
    """The page whose block is running, if any."""
    return _running.get(None)


def pin(label: str, text: str) -> None:
    """Add to the running page's pins something that it shows in no other pinned form."""
    if page := running():
        page.record.pins.append(f"{label}: {text}")


def attach(content: str | bytes, suffix: str = ".json") -> str:
    """Publish a file for a script to fetch, and return its address relative to the running page."""
    page = running()
    return (page.host if page else Host()).publish(content, suffix)
