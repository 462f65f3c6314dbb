"""A Markdown extension that computes a page's numbers, and refuses any that were typed."""

from shrinkage.pages.extension import makeExtension
from shrinkage.pages.faults import PageError
from shrinkage.pages.formulas.domains import (
    Integer,
    Interval,
    Matrix,
    NonNegative,
    OneOf,
    Positive,
    Real,
    Span,
    Vector,
)
from shrinkage.pages.fragments import render_fragment
from shrinkage.pages.page import attach, pin
from shrinkage.pages.values.formats import show

__all__ = [
    "Integer",
    "Interval",
    "Matrix",
    "NonNegative",
    "OneOf",
    "PageError",
    "Positive",
    "Real",
    "Span",
    "Vector",
    "attach",
    "makeExtension",
    "pin",
    "render_fragment",
    "show",
]
