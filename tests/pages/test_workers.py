"""A build that runs its pages in several processes gives what one process gives."""

import os
import signal
import time
from pathlib import Path

import pytest
from markdown import Markdown

from tests.pages.projects import build, launch, serving

pytestmark = pytest.mark.skipif(os.cpu_count() < 2, reason="one core gets no workers")

LESSON = """\
---
format: .2f
---

# Lesson

```python exec="on" html="on"
import os
from shrinkage.pages import attach
with open("runs", "a") as runs:
\truns.write(f"NUMBER {os.getpid()} {os.getppid()}\\n")
x = NUMBER / 3
ACTION
print(f'<a href="{attach(str(x))}">data</a>')
```

So $\\val{x} \\approx \\val{x * 2}/2$, and $(a + b)^2 = a^2 + 2ab + b^2$.
"""


def write_lessons(project, count, action="", workers=2):
    (project / "mkdocs.yml").write_text(
        "site_name: Notes\nwatch: [code]\nhooks: [hook.py]\n"
        f"markdown_extensions:\n  - shrinkage.pages: {{workers: {workers}}}\n"
    )
    (project / "hook.py").touch()
    (project / "runs").write_text("")
    for number in range(1, count + 1):
        text = LESSON.replace("NUMBER", str(number)).replace("ACTION", action)
        file = project / f"docs/reference/{number:02}.md"
        file.write_text(text, encoding="utf-8-sig", newline="\r\n")


def runs(project):
    """The lesson, the process and its parent, for each time that a block ran."""
    return [tuple(map(int, line.split())) for line in (project / "runs").read_text().splitlines()]


def published(project):
    files = (file for file in (project / "site").rglob("*") if file.suffix in (".html", ".json"))
    return {file: file.read_bytes() for file in files}


def test_workers_run_each_page_once_and_give_the_same_site(project):
    sites = []
    for workers in 1, 2:
        write_lessons(project, 5, workers=workers)
        with launch(project, "mkdocs", "build", SOURCE_DATE_EPOCH="0") as process:
            output = process.communicate()[0]
        assert process.returncode == 0, output
        assert sorted(lesson for lesson, _, _ in runs(project)) == [1, 2, 3, 4, 5]
        in_the_build = {parent == os.getpid() for _, _, parent in runs(project)}
        assert in_the_build == {workers == 1} or os.name == "nt"  # its venv adds a launcher
        sites.append(published(project))
    assert b">1.67<" in sites[1][project / "site/reference/05/index.html"]
    assert sites[0] == sites[1]


def test_every_faulty_page_is_reported_with_its_line(project):
    write_lessons(project, 3, action="assert x == 1")
    (project / "docs/typed.md").write_text("# Title\n\nIt is 7.\n")
    output, status = build(project)
    assert status != 0
    assert "reference/01.md:13: false claim" in output
    assert "reference/02.md:13: false claim" in output
    assert "reference/03.md" not in output
    assert 'typed.md:3: typed number "7"' in output


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ('markdown = markdown.replace("/ 3", "/ 4")', "0.25"),
        ('page.meta["format"] = ".3f"', "0.333"),
    ],
)
def test_a_page_that_a_plugin_alters_is_run_as_altered(project, change, shown):
    write_lessons(project, 2)
    hook = f"def on_page_markdown(markdown, page, **_):\n    {change}\n    return markdown\n"
    (project / "hook.py").write_text(hook)
    output, status = build(project)
    assert status == 0, output
    assert f">{shown}<" in (project / "site/reference/01/index.html").read_text("utf-8")


def test_a_worker_that_dies_stops_the_build(project):
    write_lessons(project, 2, action="os._exit(0)")
    output, status = build(project)
    assert status != 0
    assert "a process that ran pages ended abruptly; set workers: 1 to see at which page" in output


@pytest.mark.slow
def test_a_build_that_fails_early_does_not_run_the_remaining_pages(project):
    write_lessons(project, 40, action="__import__('time').sleep(0.3)")
    (project / "hook.py").write_text("def on_page_content(html, **_):\n    raise OSError('full')\n")
    output, status = build(project)
    assert status != 0
    assert "OSError: full" in output
    assert len(runs(project)) < 40


@pytest.mark.slow
@pytest.mark.skipif(not Path("/proc").is_dir(), reason="it reads the state of a process in /proc")
@pytest.mark.parametrize("ending", ["kill", "interrupt"])
def test_workers_do_not_outlive_the_build(project, ending):
    def wait_until(condition):
        for _ in range(300):
            if condition():
                return
            time.sleep(0.1)
        pytest.fail("it never happened")

    def has_ended(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
        except (FileNotFoundError, ProcessLookupError):
            return True

    write_lessons(project, 6, action="__import__('time').sleep(600)")
    with launch(project, "mkdocs", "build") as process:
        wait_until(lambda: len(runs(project)) == 2)
        workers = [pid for _, pid, _ in runs(project)]
        if ending == "kill":
            process.kill()
        else:  # a terminal sends Ctrl+C to all three
            for pid in *workers, process.pid:
                os.kill(pid, signal.SIGINT)
        wait_until(lambda: all(map(has_ended, [*workers, process.pid])))
    assert len(runs(project)) == 2


@pytest.mark.slow
def test_the_server_follows_edits_with_workers(project):
    write_lessons(project, 2)
    with serving(project, "mkdocs", "serve", "--livereload") as shown:
        shown('data-value="41"')
        (project / "code/helper.py").write_text("total = 1 / 0\n")
        shown("ZeroDivisionError")
        (project / "code/helper.py").write_text("total = 420\n")
        shown('data-value="420"')


@pytest.mark.parametrize("workers", [0, "auto", 2.5, True])
def test_workers_must_be_a_count(workers):
    with pytest.raises(ValueError, match="workers must be a whole number, 1 or more"):
        Markdown(
            extensions=["shrinkage.pages"],
            extension_configs={"shrinkage.pages": {"workers": workers}},
        )
