"""A page between its two stages: its code has run, and Markdown has yet to make its HTML."""

from dataclasses import dataclass

from shrinkage.pages.audit import totals
from shrinkage.pages.audit.text import VALUE, audit
from shrinkage.pages.faults import Fault
from shrinkage.pages.placeholders import Placeholders
from shrinkage.pages.record import Record


@dataclass
class Draft:
    """It holds plain data only, so that one process can hand it to another."""

    text: str
    """Markdown in which placeholders stand for values, formulas and HTML output."""
    placeholders: Placeholders
    record: Record
    faults: list[Fault]
    prose: list[tuple[int, str]] | None
    """The author's own text by line, for tracing faults, or None if the page is not audited."""
    total_rows: list[int]
    """The line of each table's total row."""

    def finish(self, page_html: str) -> str:
        """Audit the HTML that Markdown made of the text, and put the pieces back."""
        if self.prose is not None:
            self.faults += audit(self.placeholders.authored(page_html, VALUE), self.prose)
        page_html = self.placeholders.restore(page_html)
        for row, message in totals.wrong_totals(page_html):
            self.faults.append(Fault([*self.total_rows[row:], 1][0], message))
        return page_html
