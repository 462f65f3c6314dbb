"""A small project of someone else's, under the real MkDocs and Zensical commands."""

import os
import re
import time

import pytest

from tests.pages.projects import BUILDERS, PAGE, build, launch, serving


@pytest.mark.parametrize("builder", BUILDERS)
def test_a_sound_page_builds_and_a_fault_stops_the_build(project, builder):
    output, status = build(project, builder)
    assert status == 0, output
    assert 'data-value="41"' in (project / "site/index.html").read_text("utf-8")

    faulty = PAGE + '\nOr 42.\n\n```python exec="on"\nraise SystemExit(0)\n```\n'
    (project / "docs/index.md").write_text(faulty, encoding="utf-8-sig", newline="\r\n")
    output, status = build(project, builder)
    assert status != 0
    assert 'index.md:11: typed number "42"' in output
    assert "index.md:14: SystemExit" in output


def test_a_failure_stops_a_project_that_also_has_the_markdown_exec_plugin(project):
    with (project / "mkdocs.yml").open("a") as config:
        config.write("  - pymdownx.superfences\nplugins: [markdown-exec]\n")
    (project / "code/helper.py").write_text("total = 1 / 0\n")
    output, status = build(project, "mkdocs quietly")
    assert status != 0
    assert "index.md:6: ZeroDivisionError" in output


def test_a_project_chooses_which_pages_may_opt_out(project):
    text = "---\naudit: false\n---\n\nIt is 42.\n"
    (project / "docs/reference/notes.md").write_text(text)
    assert build(project)[1] == 0
    (project / "docs/lesson.md").write_text(text)
    assert "lesson.md:2: this page may not opt out of the audit" in build(project)[0]
    with (project / "mkdocs.yml").open("r+") as config:
        text = config.read().replace("shrinkage.pages", "shrinkage.pages: {unaudited: [lesson.md]}")
        config.seek(0)
        config.write(text)
    output, _ = build(project)
    assert "reference/notes.md:2: this page may not" in output
    assert "lesson.md:2" not in output


@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
@pytest.mark.slow
def test_one_run_reports_every_faulty_page(project, builder):
    for name, number in ("a", 7), ("z", 8):
        (project / f"docs/{name}.md").write_text(f"# Title\n\nIt is {number}.\n")
    output, status = build(project, builder)
    assert status != 0
    assert 'a.md:3: typed number "7"' in output
    assert 'z.md:3: typed number "8"' in output


@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
@pytest.mark.slow
def test_a_page_brings_its_font_styles_and_script_even_from_a_cache(project, builder):
    (project / "docs/reference/deep.md").write_text(PAGE, encoding="utf-8")
    for _ in range(2):
        assert build(project, builder)[1] == 0
        deep = (project / "site/reference/deep/index.html").read_text("utf-8")
        assert '"../../assets/shrinkage/maths.css"' in deep
        assert '"../../assets/shrinkage/computed.js"' in deep
        page = (project / "site/index.html").read_text("utf-8")
        for name in "maths.css", "computed.css", "computed.js":
            assert re.search(rf'"(\./)?assets/shrinkage/{name}"', page)
            assert (project / "site/assets/shrinkage" / name).is_file()
        assert (project / "site/assets/shrinkage/maths.woff2").is_file()


@pytest.mark.slow
def test_zensical_recomputes_a_module_beside_its_settings_once_that_is_watched(project):
    (project / "beside.py").write_text("total = 41\n")
    (project / "docs/index.md").write_text(PAGE.replace("helper", "beside"), encoding="utf-8")
    output, status = build(project, "zensical")
    assert status != 0
    assert "index.md:5: Zensical would keep" in output
    assert "watch: [beside.py]" in output
    config = project / "mkdocs.yml"
    config.write_text(config.read_text().replace("[code]", "[beside.py]"))
    assert build(project, "zensical")[1] == 0
    (project / "beside.py").write_text("total = 1 / 0\n")
    os.utime(project / "beside.py", (0, time.time() + 2))  # Zensical reads whole seconds
    assert "ZeroDivisionError" in build(project, "zensical")[0]


FIGURE = """
```python exec="on" html="on"
import io
from matplotlib.figure import Figure
figure, file = Figure(), io.StringIO()
figure.subplots().plot([0, 1], [0, HEIGHT])
figure.savefig(file, format="svg")
print(file.getvalue()[file.getvalue().index("<svg") :])
```
"""


@pytest.mark.slow
def test_pytest_pins_values_and_plain_figures(project):
    def pytest_run(flag):
        with launch(project, "pytest", "-p", "shrinkage.pytest_pins", flag) as process:
            return process.communicate()[0], process.returncode

    page = project / "docs/index.md"
    page.write_text(PAGE + FIGURE.replace("HEIGHT", "3"), encoding="utf-8")
    (project / "pins").mkdir()
    (project / "pins/gone.md.txt").write_text("x = 1\n")
    output, status = pytest_run("--pins")
    assert (status, "+total = 41" in output, "gone.md.txt has no page" in output) == (1, True, True)
    assert pytest_run("--pins-update")[1] == 0
    assert [file.name for file in (project / "pins").iterdir()] == ["index.md.txt"]
    assert pytest_run("--pins")[1] == 0
    page.write_text(PAGE + FIGURE.replace("HEIGHT", "4"), encoding="utf-8")
    output, status = pytest_run("--pins")
    assert status == 1
    assert "-    line (0, 0) (1, 3)\n+    line (0, 0) (1, 4)" in output


def test_python_without_asserts_is_refused(project):
    output, status = build(project, PYTHONOPTIMIZE="1")
    assert status != 0
    assert "skips assert" in output


@pytest.mark.slow
def test_the_server_follows_edits_and_outlives_faults(project):
    helper = project / "code/helper.py"
    helper.write_text("total = (\n")
    with serving(project, "mkdocs", "serve", "--livereload") as shown:
        shown("SyntaxError")
        for total in 41, 42:
            helper.write_text(f"total = {total}\n")
            shown(f'data-value="{total}"')
        helper.write_text("total = 0.5\n")
        assert "data-value" not in shown("a float needs a format")


@pytest.mark.slow
def test_zensicals_preview_outlives_a_fault_and_does_not_hand_it_to_the_build(project):
    with serving(project, "zensical", "serve") as shown:
        shown('data-value="41"')
        (project / "docs/index.md").write_text(PAGE + "\nOr 42.\n", encoding="utf-8")
        shown("typed number")
        time.sleep(1)  # the preview is taken out of the cache within a quarter of a second
    assert build(project, "zensical")[1] != 0
