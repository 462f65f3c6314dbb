"""Answer fields. Python works out what is right and what each slip gives; a script compares."""

import html
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from shrinkage.pages import pin, show

PLACES = 3
"""The decimals needed unless a field says otherwise."""
_BOX = '<input type="text" autocapitalize="off" spellcheck="false">'


@dataclass(frozen=True)
class Number:
    """One number. `slips` maps the diagnosis of each known mistake to the answer it gives."""

    label: str
    value: Any
    slips: Mapping[str, Any] = field(default_factory=dict)
    places: int = PLACES
    """The decimals needed; 0 for a count."""

    def spec(self) -> dict[str, Any]:
        """What the script needs to mark it, without any slip that looks like the answer."""
        _require_numbers(self.label, self.value, *self.slips.values())
        is_count = not self.places and self.value % 1 == 0
        apart = 0 if is_count else Fraction(1, 10**self.places)
        slips = {why: value for why, value in self.slips.items() if abs(value - self.value) > apart}
        return {"kind": "number", "value": self.value, "places": self.places, "slips": slips}


@dataclass(frozen=True)
class Between:
    """Any number from `low` to `high`."""

    label: str
    low: Any
    high: Any

    def spec(self) -> dict[str, Any]:
        """What the script needs to mark it."""
        _require_numbers(self.label, self.low, self.high)
        if self.low > self.high:
            raise ValueError(f"{self.label!r} has its low end above its high end")
        return {"kind": "between", "low": self.low, "high": self.high}


@dataclass(frozen=True)
class Split:
    """Any two slopes that add up to `total` without opposite signs."""

    label: str
    total: Any
    both_nonzero: bool = False
    unlike: Sequence[Any] = ()
    """A split that the question has already given."""

    def spec(self) -> dict[str, Any]:
        """What the script needs to mark it."""
        _require_numbers(self.label, self.total, *self.unlike)
        rules = {"bothNonzero": self.both_nonzero, "unlike": list(self.unlike)}
        return {"kind": "split", "total": self.total, **rules}


@dataclass(frozen=True)
class Choice:
    """One of a few options. `slips` maps a wrong option to the reason that it is wrong."""

    label: str
    options: Sequence[str]
    right: str
    slips: Mapping[str, str] = field(default_factory=dict)

    def spec(self) -> dict[str, Any]:
        """What the script needs to mark it."""
        if not {self.right, *self.slips} <= set(self.options):
            raise ValueError(f"the answer and slips of {self.label!r} must be among its options")
        rules = {"right": self.right, "slips": dict(self.slips)}
        return {"kind": "choice", "options": list(self.options), **rules}


Field = Number | Between | Split | Choice


def ask(*fields: Field) -> str:
    """The HTML of a question's answer fields. Labels are plain text."""
    for one in fields:
        pin("answer", json.dumps(_rounded(_spec(one)), ensure_ascii=False))
    return form(fields)


def form(fields: Sequence[Field]) -> str:
    """The fields and their button, unpinned. `answers.js` marks them."""
    marking = json.dumps([_spec(one) for one in fields], default=float, ensure_ascii=False)
    rows = "".join(_row(one, f"field-{at}") for at, one in enumerate(fields))
    return (
        f'<form class="answers" method="dialog" autocomplete="off" data-search-exclude '
        f'data-fields="{html.escape(marking)}">{rows}'
        f'<button>Check</button><div role="status"></div></form>'
    )


def _spec(one: Field) -> dict[str, Any]:
    return {"label": one.label, **one.spec()}


def _require_numbers(label: str, *values: Any) -> None:
    for value in values:
        if isinstance(value, str) or not math.isfinite(value):
            raise ValueError(f"{label!r} needs finite numbers, such as Fractions, not {value!r}")


def _row(one: Field, name: str) -> str:
    if isinstance(one, Choice):
        options = "".join(
            f'<label><input type="radio" name="{name}" value="{html.escape(option)}">'
            f"{_text(option)}</label>"
            for option in one.options
        )
        legend = f"<legend>{_text(one.label)}</legend>"
        return f'<fieldset class="field" role="radiogroup">{legend}{options}</fieldset>'
    places = one.places if isinstance(one, Number) else PLACES
    needed = f"{show(places, 'words')} decimal{'s' * (places > 1)}, or a fraction"
    title = f"{_text(one.label)} {_text(needed if places else 'a whole number', 'small')}"
    if isinstance(one, Split):
        boxes = "".join(
            f"<label>{_text(f'{which} slope')}{_BOX}</label>" for which in ("First", "Second")
        )
        return f'<fieldset class="field split"><legend>{title}</legend>{boxes}</fieldset>'
    return f'<label class="field"><span>{title}</span>{_BOX}</label>'


def _text(words: str, tag: str = "span") -> str:
    return f"<{tag}>{html.escape(words)}</{tag}>"


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    if isinstance(value, (str, bool)):
        return value
    return show(value, ".6f" if isinstance(value, float) else "")
