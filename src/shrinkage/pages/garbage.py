"""Collect garbage less often while pages run.

At Python's usual threshold, scanning the loaded libraries again and again takes a tenth of a build.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_NEW_OBJECTS = 50_000


@contextmanager
def seldom_collected() -> Iterator[None]:
    """Raise the collector's threshold, and put it back afterwards."""
    usual = gc.get_threshold()
    gc.set_threshold(_NEW_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
