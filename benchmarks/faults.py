"""Plant faults in the real site, one at a time, and count those that the build or a pin stops.

The record is of a seeded sample of each kind. To try every wrong value and slip in the formulas of
some pages, and list those that the build lets through: `python -m benchmarks.faults PAGE...`
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

import numpy as np
from mkdocs.utils.meta import get_data

from benchmarks.mutants import ALTERED, SWAPPED, TYPED, Mutant, excerpt, mutants
from shrinkage.lessons.practice import rendering
from shrinkage.pages import PageError, page, render_fragment
from shrinkage.pages.blocks.session import Session
from shrinkage.pages.formulas.relations import Verdict
from shrinkage.pages.project import Project
from shrinkage.pages.values import expressions, formats

SEED = 0
SAMPLE = {
    "Wrong value in a formula": 400,
    "Slip in a relation with symbols": 400,
    "Slip in arithmetic": 100,
    "Wrong value in prose": 60,
    "Value typed": 60,
    "Given changed": 30,
}
IN_FORMULAS = ("Wrong value in a formula", "Slip in a relation with symbols", "Slip in arithmetic")
PRACTICE = "practice/index.md"
SITE = Project(Path(__file__).parents[1] / "mkdocs.yml", strict=True)


class NoFault(Exception):
    """The planted value would look just like the right one, or could not be shown at all."""


def measure() -> dict[str, Any]:
    """How each kind of fault was caught, the survivors, and the verdicts on the sound site."""
    texts = list(_texts(SITE.paths))
    everything = defaultdict(list)
    for text in texts:
        for mutant in mutants(text.source):
            everything[mutant.kind].append((text, mutant))
    counts: dict[str, dict[str, Counter[str]]] = {kind: defaultdict(Counter) for kind in SAMPLE}
    survivors = []
    for kind, size in SAMPLE.items():
        Random(SEED).shuffle(everything[kind])
        tried = ((*pair, outcome) for pair in everything[kind] if (outcome := _outcome(*pair)))
        for _, (text, mutant, outcome) in zip(range(size), tried, strict=False):
            counts[kind][mutant.detail][outcome] += 1
            if outcome == "survived":
                survivors.append(f"{kind}: {_where(text, mutant)}")
        print(kind, sum(counts[kind].values(), Counter()), flush=True)
    relations = Counter(each.verdict.value for path in SITE.paths for each in _relations(path))
    return {
        "seed": SEED,
        "places": {kind: len(everything[kind]) for kind in SAMPLE},
        "counts": {kind: sum(details.values(), Counter()) for kind, details in counts.items()},
        "details": counts,
        "survivors": survivors,
        "relations": {
            each.value: relations[each.value] for each in Verdict if each is not Verdict.FALSE
        },
    }


def _relations(path: str) -> list[Any]:
    """A page's relations, with those of a practice question counted for one variant only."""
    found = SITE.run(path)[1].rulings
    return [each for each in found if not re.search(r"-(?!1$)\d+$", each.fragment)]


@dataclass(eq=False)
class Text:
    """A page or a kind of practice question, and how to convert an altered copy of it."""

    name: str
    source: str
    convert: Callable[[str, bool], list[str]]
    """Gives the pins. Its second argument says whether the blocks' code is unchanged."""
    pins: list[str]


def _texts(paths: list[str]) -> Iterator[Text]:
    for path in paths:
        if path == PRACTICE:
            yield from _practice_kinds()
        elif path != "reference/benchmarks.md":
            body, meta = get_data(Path(SITE.config.docs_dir, path).read_text("utf-8"))
            if meta.get("audit", True):
                yield _page(path, body)


def _page(path: str, source: str) -> Text:
    """A page whose blocks run once, and are replayed for each fault in its prose."""
    blocks, run_block = [], Session.run

    def recording(session: Session, *block: Any) -> Any:
        pins = page.running().record.pins
        before, output = len(pins), run_block(session, *block)
        blocks.append((output, dict(session.names), pins[before:]))
        return output

    def convert(text: str, same_code: bool) -> list[str]:
        recorded = iter(blocks)

        def replaying(session: Session, *block: Any) -> Any:
            output, names, pins = next(recorded)
            session.names.update(names)
            page.running().record.pins += pins
            return output

        with patch.object(Session, "run", replaying) if same_code else nullcontext():
            return SITE.run(path, text)[1].pins

    with patch.object(Session, "run", recording):
        pins = SITE.run(path, source)[1].pins
    assert convert(source, True) == pins, f"replaying alone must not change the pins of {path}"
    return Text(path, source, convert, pins)


def _practice_kinds() -> Iterator[Text]:
    """Each kind's first text. A fault in it is a fault in every variant that shares it."""
    calls, settings = defaultdict(list), []

    def recording(text: str, names: dict[str, Any], label: str, **options: Any) -> str:
        settings.append(page.running().settings)
        calls[label.rpartition("-")[0]].append((text, names, label, options))
        return render_fragment(text, names, label, **options)

    with patch.object(rendering, "render_fragment", recording):
        SITE.run(PRACTICE)
    for kind, variants in calls.items():
        alike = [call for call in variants if call[0] == variants[0][0]]

        def convert(text: str, same_code: bool, alike: list[Any] = alike) -> list[str]:
            host, shown = page.Page(page.Host(), settings[0]), 0
            with patch("shrinkage.pages.fragments.running", lambda: host):
                for _, names, label, options in alike:
                    try:
                        render_fragment(text, names, label, **options)
                        shown += 1
                    except NoFault:
                        continue
            if not shown:
                raise NoFault
            return host.record.pins

        if kind:
            yield Text(f"practice: {kind}", alike[0][0], convert, convert(alike[0][0], True))


def _outcome(text: Text, mutant: Mutant, *, quick: bool = False) -> str | None:
    """What stops a fault: build, pins or survived. None if it turns out to be no fault."""
    replacement, same_code = mutant.replacement, mutant.kind != "Given changed"
    if replacement.startswith(TYPED) and not (replacement := _typed(text, mutant)):
        return None
    try:
        with _planting_values():
            if same_code:
                # A section is quicker to convert than its page, and most faults show there.
                before, after = excerpt(text.source, mutant)
                sound = _pins(text, before + text.source[mutant.start : mutant.end] + after)
                altered = text.convert(before + replacement + after, True) if sound else None
                if sound and altered != sound and (quick or "prose" in mutant.kind):
                    return "pins"
            source = text.source[: mutant.start] + replacement + text.source[mutant.end :]
            return "pins" if text.convert(source, same_code) != text.pins else "survived"
    except NoFault:
        return None
    except PageError:
        return "build"


@cache
def _pins(text: Text, sound_excerpt: str) -> list[str] | None:
    """An excerpt's pins, or None if it leans on the rest of its page."""
    try:
        return text.convert(sound_excerpt, True)
    except PageError:
        return None


def _typed(text: Text, mutant: Mutant) -> str | None:
    """The digits that the value shows, read from the pins."""
    body, raw = mutant.replacement.removeprefix(TYPED), text.source[mutant.start : mutant.end]
    pinned = re.findall(
        rf"(?:^|; |\n){re.escape(' '.join(body.split()))} = ([^;\n]*)", "\n".join(text.pins)
    )
    shown = pinned[text.source.count(raw, 0, mutant.start) :][:1]
    return shown[0].replace("%", r"\%") if shown and re.search(r"\d", shown[0]) else None


@contextmanager
def _planting_values() -> Iterator[None]:
    r"""Make a `\val` with one of the mutants' prefixes show a wrong value of the right shape."""
    show, evaluate = page.Page._value, expressions.evaluate

    def planted(this: Any, part: Any, line: int) -> Any:
        if not part.body.startswith((ALTERED, SWAPPED)):
            return show(this, part, line)
        _, body, *others = part.body.split("‖")
        pins = len(this.record.pins)
        right = show(this, part._replace(body=body), line)
        spec = expressions.split(body)[2]
        attempts = [
            (f"{expressions.split(o)[0]}{spec and ':'}{spec}", evaluate) for o in others
        ] or [(body, lambda *given, way=way: _altered(evaluate(*given), way)) for way in (0, 1)]
        for attempt, evaluator in attempts if right else ():
            faults = len(this.faults)
            del this.record.pins[pins:]
            with patch.object(expressions, "evaluate", evaluator):
                wrong = show(this, part._replace(body=attempt), line)
            del this.faults[faults:]
            if wrong and _differs(wrong.shown, right.shown):
                return wrong
        raise NoFault

    with patch.object(page.Page, "_value", planted):
        yield


def _altered(value: Any, way: int) -> Any:
    """A tenth more or, failing that, one more. A vector changes in its first entry."""
    if isinstance(value, (list, tuple, range, np.ndarray)):
        return [_altered(value[0], way), *value[1:]]
    if not isinstance(value, (int, float, Fraction, Decimal, np.number)):
        raise NoFault
    return value + 1 if way or value % 1 == 0 else value * 11 / 10


def _differs(wrong: Any, right: Any) -> bool:
    one, other = ([each.shown for each in formats.numerals(shown)] for shown in (wrong, right))
    return (
        isinstance(wrong, tuple) == isinstance(right, tuple)
        and len(one) == len(other)
        and one != other
    )


def _where(text: Text, mutant: Mutant) -> str:
    source, start, end = text.source, mutant.start, mutant.end
    before, after = source[:start].rpartition("\n")[2][-60:], source[end:].partition("\n")[0][:40]
    return f"{text.name}: {mutant.detail}: {before.lstrip()}«{source[start:end]}»{after}"


def _list_misses(wanted: list[str]) -> None:
    for text in _texts([path for path in SITE.paths if any(part in path for part in wanted)]):
        for mutant in mutants(text.source):
            in_formula = mutant.kind in IN_FORMULAS and "variable" not in mutant.detail
            if in_formula and _outcome(text, mutant, quick=True) == "pins":
                print(_where(text, mutant), flush=True)


if __name__ == "__main__":
    _list_misses(sys.argv[1:])
