"""Keep finished HTML out of Markdown's way, and put it back afterwards."""

import html
import re
from typing import NamedTuple

PLACEHOLDER = re.compile(r"\x02val:(\d+)\x03")
_IN_CONTEXT = re.compile(
    r"(?P<tag><\w[^<>\x02]*+\x02[^<>]*>)|<p>\x02val:(?P<alone>\d+)\x03</p>"
    r"|(?P<before>[(“]?)\x02val:(?P<slot>\d+)\x03(?P<after>[.,;:?)”]*)"
)
_ENDS = re.compile(r"^([=≈<>≤≥≠]?).*?([=≈<>≤≥≠]?)$", re.S)


def placeholder(slot: int) -> str:
    """The mark that stands for a numbered piece, and that `PLACEHOLDER` finds."""
    return f"\x02val:{slot}\x03"


class _Piece(NamedTuple):
    kind: str
    """One of inline, block, open and close."""
    markup: list[str]
    text: str = ""
    numeric: tuple[bool, bool] = (False, False)
    """Whether it starts with a number, and whether it ends with one."""

    def plain(self) -> str:
        """Its `text`, or else that of an inline piece's markup."""
        if self.text or self.kind != "inline":
            return self.text
        return html.unescape(re.sub(r"<[^<>]*>", "", "".join(self.markup)))


class Placeholders:
    """A page's finished pieces."""

    def __init__(self) -> None:
        self._pieces: list[_Piece] = []

    def inline(
        self, markup: list[str], text: str = "", numeric: tuple[bool, bool] = (True, True)
    ) -> str:
        """A value or a formula. A line may break between the parts of `markup`."""
        return self._store(_Piece("inline", markup, text, numeric))

    def block(self, markup: str) -> str:
        """HTML that stands between paragraphs."""
        return self._store(_Piece("block", [markup]))

    def computed(self, markdown: str, opening: str = "", closing: str = "") -> str:
        """Markdown that code produced, which the audit passes over, between two HTML tags."""
        first, last = (
            self._store(_Piece("open", [opening])),
            self._store(_Piece("close", [closing])),
        )
        return f"{first}\n\n{markdown}\n\n{last}"

    def authored(self, page_html: str, number: str) -> str:
        """The HTML that the author typed, with `number` in place of each value."""
        kept, depth = [], 0
        for at, text in enumerate(PLACEHOLDER.split(page_html)):
            piece = self._pieces[int(text)] if at % 2 else _Piece("typed", [], text)
            depth += (piece.kind == "open") - (piece.kind == "close")
            if depth:
                continue
            if any(piece.numeric):  # a relation at either end may join it to a neighbor
                ends = "".join(dict.fromkeys(number if end else "□" for end in piece.numeric))
                kept.append(html.escape(_ENDS.sub(rf"\1{ends}\2", piece.plain())))
            else:
                kept.append(text if piece.kind == "typed" else "□")
        return "".join(kept)

    def restore(self, page_html: str) -> str:
        """The HTML with every piece in its place. Inside a tag, a piece is plain text."""
        return _IN_CONTEXT.sub(self._restore, page_html)

    def _restore(self, match: re.Match[str]) -> str:
        if match["tag"]:
            return PLACEHOLDER.sub(lambda m: html.escape(self._pieces[int(m[1])].plain()), match[0])
        piece = self._pieces[int(match["alone"] or match["slot"])]
        parts = piece.markup.copy()
        parts[0] = (match["before"] or "") + parts[0]
        parts[-1] += match["after"] or ""
        if piece.markup[0].startswith("<math"):  # punctuation stays on its formula's line
            style = "maths display" if piece.markup[0].startswith("<math display") else "maths"
            parts = [f'<span class="{style}" data-search-exclude>{part}</span>' for part in parts]
        markup = "<wbr>".join(parts)
        return f"<p>{markup}</p>" if match["alone"] and piece.kind == "inline" else markup

    def _store(self, piece: _Piece) -> str:
        self._pieces.append(piece)
        return placeholder(len(self._pieces) - 1)
