"""Cold builds: this site, and the same generated pages under this extension and under Quarto."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from string import ascii_lowercase, ascii_uppercase
from typing import Any

ROOT = Path(__file__).parents[1]
PAGES, ROUNDS = 12, 5
MKDOCS = ["-m", "mkdocs", "build", "--quiet"]
CONFIG = "site_name: Bench\ntheme: {name: material}\nmarkdown_extensions: [shrinkage.pages]\n"


def measure() -> dict[str, Any]:
    """Seconds for each build. Quarto needs `quarto` on PATH, and a Python with Jupyter."""
    with tempfile.TemporaryDirectory() as folder:
        result = _in_turns(_installed(Path(folder)))
    check = [sys.executable, "-m", "pytest", "-q", "mkdocs.yml", "-k"]
    names = [
        file.stem
        for part in ("tutorials", "case-studies")
        for file in (ROOT / "docs" / part).iterdir()
    ]
    return result | {"slowest_check": max(_timed([*check, name], ROOT) for name in names)}


def _installed(folder: Path) -> str:
    """A Python that has just what an author installs, without this project's test tools."""
    venv.create(folder, with_pip=True)
    python = str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    _timed([python, "-m", "pip", "install", "--constraint", "constraints.txt", ".[docs]"], ROOT)
    return python


def _in_turns(author_python: str) -> dict[str, Any]:
    builds: dict[str, Callable[[], float]] = {
        "site": _site,
        "site_one_process": partial(_site, SITE_WORKERS="1"),
        "ours": partial(_ours, author_python, PAGES),
        "ours_tenfold": partial(_ours, author_python, 10 * PAGES),
        "ours_long": partial(_ours, author_python, PAGES, sections=100),
    }
    result: dict[str, Any] = {}
    if shutil.which("quarto"):
        builds["quarto"] = _quarto
        version = subprocess.check_output(["quarto", "--version"], text=True)
        result["quarto_version"] = version.strip()
    else:
        print("Quarto was skipped: it is not on PATH.")
    rounds = [{name: build() for name, build in builds.items()} for _ in range(ROUNDS)]
    return result | {name: median(times[name] for times in rounds) for name in builds}


def _site(**environment: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return _timed([sys.executable, *MKDOCS, "--site-dir", folder], ROOT, **environment)


def _ours(python: str, pages: int, sections: int = 10) -> float:
    files = {f"docs/page{k}.md": _page(k, sections, quarto=False) for k in range(pages)}
    return _build(files | {"mkdocs.yml": CONFIG}, [python, *MKDOCS])


def _quarto() -> float:
    files = {f"page{k}.qmd": _page(k, 10, quarto=True) for k in range(PAGES)}
    files["_quarto.yml"] = "project: {type: website}\nexecute: {echo: false}\n"
    return _build(files, ["quarto", "render", "--quiet"], PYTHONPATH=str(ROOT / "src"))


def _page(number: int, sections: int, *, quarto: bool) -> str:
    """Each section has one block, three values and ten formulas."""
    fence, value = (
        ("{python}", "`{{python}} str({})`") if quarto else ('python exec="on"', r"\val{{{}}}")
    )
    loss, penalty, objective = (
        value.format(f"fit.{name}") for name in ("loss", "penalty", "objective")
    )
    text = "# A generated lesson\n\n"
    for section in range(sections):
        text += (
            f"```{fence}\nimport shrinkage as sh\nfit = sh.fit([[-1, -1], [0, 0], [1, 1]], "
            f"[-{number + 2}, 0, {number + 2}], '1/{section + 2}', exact=True)\n```\n\n"
            f"The objective is ${loss} + {penalty} = {objective}$.\n\n"
        )
        y, X = ascii_lowercase[number % 26], ascii_uppercase[section % 26]
        for j in "abcdefghk":  # in twelve pages, no two of these are alike
            text += rf"Consider $\frac{{1}}{{2n}}\lVert {y} - {X}\beta_{j}\rVert_2^2$ as well."
            text += "\n"
        text += "\n"
    return text


def _build(files: dict[str, str], command: list[str], **environment: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "docs").mkdir()
        for name, text in files.items():
            Path(folder, name).write_text(text)
        return _timed(command, Path(folder), **environment)


def _timed(command: list[str], folder: Path, **environment: str) -> float:
    started = time.perf_counter()
    subprocess.run(
        command, cwd=folder, env=os.environ | environment, check=True, stdout=subprocess.DEVNULL
    )
    return time.perf_counter() - started
