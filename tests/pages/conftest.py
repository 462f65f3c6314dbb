import pytest
from markdown import Markdown

from shrinkage.pages import PageError
from tests.pages.projects import PAGE

PREAMBLE = """\
```python exec="on"
from fractions import Fraction
import math
import numpy as np
a, b, g, xs, f, t = Fraction(1, 3), Fraction(16, 15), Fraction(-1, 2), [3, 4, 5], 0.125, "<b>$7"
j, k, m, M = 2, 3, 5, np.array([[2, 1], [5, 3]])
```

"""
EXTENSIONS = ["admonition", "attr_list", "footnotes", "md_in_html", "tables", "toc"]


@pytest.fixture(scope="session")
def convert():
    """Markdown in, HTML out, after a block that defines some names."""

    def run(text, **options):
        md = Markdown(
            extensions=[*EXTENSIONS, "pymdownx.tabbed", "shrinkage.pages"],
            extension_configs={"shrinkage.pages": options},
        )
        markup = md.convert(PREAMBLE + text)
        run.record = md.record
        return markup

    return run


@pytest.fixture(scope="session")
def faults(convert):
    """The faults of a text as (line, message), with its first line counted as 1."""

    def run(text, **options):
        try:
            convert(text, **options)
        except PageError as error:
            return [(line - PREAMBLE.count("\n"), message) for line, message in error.faults]
        return []

    return run


@pytest.fixture
def project(tmp_path):
    (tmp_path / "docs/reference").mkdir(parents=True)
    (tmp_path / "code").mkdir()
    (tmp_path / "mkdocs.yml").write_text(
        "site_name: Notes\nwatch: [code]\nmarkdown_extensions:\n  - shrinkage.pages\n"
    )
    (tmp_path / "code/helper.py").write_text("total = 41\n")
    (tmp_path / "docs/index.md").write_text(PAGE, encoding="utf-8-sig", newline="\r\n")
    return tmp_path
