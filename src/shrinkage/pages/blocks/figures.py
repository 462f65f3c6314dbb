"""Pin a Matplotlib figure by the data that it draws, which fonts and versions do not change."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any
from unittest.mock import patch

import numpy as np

_LISTED = 12


@contextmanager
def pinning_figures(pin: Callable[[str, str], None]) -> Iterator[None]:
    """Pin each figure that is saved, in whatever format."""
    if not find_spec("matplotlib"):
        yield
        return
    from matplotlib.figure import Figure

    save = Figure.savefig

    def save_and_pin(figure: Figure, *arguments: Any, **options: Any) -> None:
        save(figure, *arguments, **options)
        lines = [text.get_text() for text in figure.texts]
        lines += [line for axes in figure.axes for line in _drawn(axes)]
        pin("drawn", "\n    ".join(lines))

    with patch.object(Figure, "savefig", save_and_pin):
        yield


def _drawn(axes: Any) -> Iterator[str]:
    """What a panel draws, as lines that a person can review."""
    from matplotlib.collections import PathCollection, QuadMesh

    words = [
        *map(axes.get_title, ("left", "center", "right")),
        axes.get_xlabel(),
        axes.get_ylabel(),
    ]
    texts = [*axes.texts, *(axes.get_legend().get_texts() if axes.get_legend() else ())]
    yield "text " + " | ".join(filter(None, words + [text.get_text() for text in texts]))
    colored = [each for each in [*axes.images, *axes.collections] if each.get_array() is not None]
    shapes: dict[str, list[Any]] = {
        "line": [line.get_xydata() for line in axes.lines],
        "shape": [p.get_patch_transform().transform(p.get_path().vertices) for p in axes.patches],
        "points": [c.get_offsets() for c in axes.collections if isinstance(c, PathCollection)],
        "outline": [
            path.vertices
            for collection in axes.collections
            if not isinstance(collection, PathCollection | QuadMesh)
            for path in collection.get_paths()
        ],
        "colors": [np.reshape(each.get_array(), (-1, 1)) for each in colored],
    }
    for kind, series in shapes.items():
        for points in [np.vstack(series)] if len(series) > _LISTED else series:
            yield f"{kind} {summarize(points)}"


def summarize(table: Any) -> str:
    """Rows of numbers to four digits: all of a few, or a sample of many with a digest of all."""
    values = np.asarray(table, dtype=float)
    floor = 1e-9 * abs(np.nan_to_num(values)).max(initial=0)
    distinct, places = np.unique(np.where(abs(values) <= floor, 0, values), return_inverse=True)
    # Rounding twice keeps noise from tipping a value such as 0.12345 either way.
    texts = np.array([format(float(f"{x:.8g}"), ".4g") for x in distinct.tolist()], dtype=object)
    rows = [f"({', '.join(row)})" for row in texts[places.reshape(values.shape)].tolist()]
    if len(rows) <= _LISTED:
        return " ".join(rows)
    sample = [rows[round(at)] for at in np.linspace(0, len(rows) - 1, 5)]
    digest = hashlib.sha256("".join(rows).encode()).hexdigest()[:8]
    return f"{' … '.join(sample)} [{len(rows)} rows, {digest}]"
