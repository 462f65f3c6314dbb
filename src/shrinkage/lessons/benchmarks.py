"""The recorded benchmark results, and their tables."""

import json
from importlib.resources import files
from typing import Any

from shrinkage.lessons.tables import table
from shrinkage.pages import show

ACCURATE = 1e-8
"""The KKT violation that a peer must reach for its time to count as at equal accuracy."""
ACCURATE_GLM = 1e-7


def recorded(name: str) -> Any:
    """What `make bench` last measured."""
    return json.loads((files("shrinkage.lessons.data") / f"benchmarks/{name}.json").read_bytes())


def accurate_peer(run: Any, goal: float) -> tuple[float, str]:
    """The time of the fastest peer whose violation reached `goal`, and its name.

    A peer that was still being tightened when its time ran out counts at the time that it had
    taken, which is then a lower bound.
    """
    times = []
    for name, peer in run["peers"].items():
        if peer["violation"] is not None and peer["violation"] <= goal:
            times.append((peer["seconds"], name))
        elif name not in ("glmnet default", "lars_path"):  # these have no tolerance to tighten
            times.append((peer["seconds"], "none in time"))
    return min(times)


def path_table(runs: list[Any], goal: float) -> str:
    """One row for each timed path."""
    columns = {"Problem": "", "Array, ms": ",.0f", "Frame, ms": ",.0f", "Accurate peer": ""}
    columns |= {"Ours ÷ it": ".2f", "Ours ÷ glmnet default": ".2f", "Default's violation": ".0e"}
    rows = []
    for run in runs:
        times, default = (run["seconds"], run["frame_seconds"]), run["peers"]["glmnet default"]
        seconds, peer = accurate_peer(run, goal)
        ratios = max(times) / seconds, max(times) / default["seconds"]
        rows.append((run["case"], *(1000 * t for t in times), peer, *ratios, default["violation"]))
    return table(columns, rows)


def other_table(runs: list[Any]) -> str:
    """One row for each other timed call."""
    rows = []
    for run in runs:
        ratio = show(run["seconds"] / run["peer_seconds"], ".2g") if run["peer_seconds"] else "–"
        rows.append((run["task"], 1000 * run["seconds"], run["peer"] or "–", ratio))
    return table({"Call": "", "Ours, ms": ",.3g", "Peer": "", "Ours ÷ peer": ""}, rows)


def building_table(run: Any) -> str:
    """One row for each timed build, and the ratio to Quarto if it was timed."""
    names = {
        "site": "This site, with mkdocs build",
        "site_one_process": "The same in one process",
        "slowest_check": "Checking its slowest lesson with pytest",
        "quarto": f"Twelve pages, Quarto {run.get('quarto_version')}",
        "ours": "Twelve pages, ours",
        "ours_tenfold": "Ten times as many pages, ours",
        "ours_long": "Pages ten times as long, ours",
    }
    rows = [(name, run[key]) for key, name in names.items() if key in run]
    text = table({"Build": "", "Seconds": ".3g"}, rows)
    if "quarto" in run:
        text += f"\n\nQuarto takes {show(run['quarto'] / run['ours'], '.0f')} times as long."
    return text


def reading_table(lessons: dict[str, Any]) -> str:
    """One row of Lighthouse's figures for each lesson."""
    columns = {"Lesson": "", "Score": ".0f", "Blocking, ms": ".0f", "With KaTeX": ",.0f"}
    columns |= {"Layout shift": ".3f", "kB": ".0f"}
    rows = [
        (
            name.split("/")[-1],
            *(run[key] for key in ("score", "blocking", "katex_blocking", "shift")),
            run["bytes"] / 1000,
        )
        for name, run in lessons.items()
    ]
    return table(columns, rows)
