"""Practice questions: one `@kind` function for each, shown by its lesson's `section`."""

from shrinkage.lessons.practice import columns, copies, penalties, tradeoffs, tuning, uniqueness
from shrinkage.lessons.practice.kinds import KINDS, VARIANTS
from shrinkage.lessons.practice.rendering import section

__all__ = [
    "KINDS",
    "VARIANTS",
    "columns",
    "copies",
    "penalties",
    "section",
    "tradeoffs",
    "tuning",
    "uniqueness",
]
