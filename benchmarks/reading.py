"""Lighthouse's mobile profile on every lesson, and on the same page with KaTeX in the browser."""

import gzip
import html
import json
import os
import re
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from statistics import median
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from mkdocs.commands.build import build
from mkdocs.config import load_config

from shrinkage.pages import mathml
from tests.browser.serving import Quiet, serve
from tests.site.pages import LESSONS, ROOT

TOOLS = ROOT / ".cache/lighthouse"
RUNS = 5
KATEX = """<link rel="stylesheet" href="/katex/katex.min.css">
<script defer src="/katex/katex.min.js"></script><script type="module">
for (const formula of document.querySelectorAll("tex-source")) katex.render(formula.textContent,
  formula, {displayMode: formula.hasAttribute("display"), throwOnError: false});</script></head>"""


class Gzip(Quiet):
    """Compresses text, as GitHub Pages does."""

    def do_GET(self) -> None:
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        if not file.exists() or file.suffix == ".woff2":
            return super().do_GET()
        body = gzip.compress(file.read_bytes(), 6)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
        return None


def measure(site: Path) -> dict[str, Any]:
    """Each lesson's medians, and its weight when it opens with the search box."""
    packages = ["lighthouse@12.8.2", "katex@0.19.6"]
    subprocess.run(["npm", "install", "--silent", "--prefix", TOOLS, *packages], check=True)
    lessons = {}
    with tempfile.TemporaryDirectory() as rival:
        _build_with_katex(Path(rival))
        with serve(site, Gzip) as ours, serve(rival, Gzip) as theirs:
            for lesson in (path.removesuffix(".md") for path in LESSONS):
                row = lessons[lesson] = _medians(f"{ours}/{lesson}/")
                row["katex_blocking"] = _medians(f"{theirs}/{lesson}/")["blocking"]
                row["search_bytes"] = _medians(f"{ours}/{lesson}/?q=", runs=1)["bytes"]
                print(lesson, row, flush=True)
    return {"lessons": lessons}


def _build_with_katex(folder: Path) -> None:
    def leave(tex: str, displaystyle: bool) -> str:
        mode, tex = " display" * displaystyle, re.sub(r"\\color\[RGB\]\{[\d,]+\}", "", tex)
        return f"<math{mode}></math><tex-source{mode}>{html.escape(tex)}</tex-source>"

    with patch.object(mathml, "_CONVERTER", SimpleNamespace(convert_with_local_state=leave)):
        build(load_config(str(ROOT / "mkdocs.yml"), site_dir=str(folder)))
    shutil.copytree(TOOLS / "node_modules/katex/dist", folder / "katex")
    for page in folder.rglob("index.html"):
        text = re.sub("<math( display)?></math>", "", page.read_text("utf-8"))
        page.write_text(text.replace("</head>", KATEX), "utf-8")


def _medians(url: str, runs: int = RUNS) -> dict[str, float]:
    flags = "--headless --disable-background-networking --disable-component-update --disable-sync"
    flags += " --no-sandbox" * (os.geteuid() == 0)
    command = [TOOLS / "node_modules/.bin/lighthouse", url, "--quiet", "--output=json"]
    command += ["--only-categories=performance", f"--chrome-flags={flags}"]
    command += ["--disable-full-page-screenshot", "--no-enable-error-reporting"]
    audit = partial(
        subprocess.check_output, env=os.environ | {"CHROME_PATH": shutil.which("chromium")}
    )
    reports = [json.loads(audit(command)) for _ in range(runs)]
    names = {"bytes": "total-byte-weight", "shift": "cumulative-layout-shift"}
    names["blocking"] = "total-blocking-time"
    return {
        "score": median(100 * report["categories"]["performance"]["score"] for report in reports),
        **{
            k: median(r["audits"][name]["numericValue"] for r in reports)
            for k, name in names.items()
        },
    }
