"""Python takes seconds to start, so each test that needs it does several things with one start."""

import hashlib
import json
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from shrinkage.workbench.table import MOST_CHARACTERS
from tests.browser.python import PATIENCE, add_runtime, load_example, press
from tests.browser.serving import FETCHED, TOO_WIDE
from tests.workbench.tables import CLEAN, FORMS, HEADLESS, REFUSED
from tools import runtime


@pytest.fixture
def page(visit, site):
    add_runtime(site)
    return visit("workbench.md", width=390, permissions=["clipboard-read", "clipboard-write"])


def field(page, label):
    return page.get_by_label(label, exact=True)


def values(page):
    script = "all => Object.fromEntries(all.map(({dataset}) => [dataset.expr, dataset.value]))"
    return page.locator("#result [data-value]").evaluate_all(script)


def choose_file(page, content):
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("Or open a file").set_input_files(file)


@pytest.mark.needs("npm")
def test_the_lessons_examples(page):
    load_example(page, "A1")
    assert press(page, "Solve") == ""
    shown = values(page)
    assert shown["fit.objective"] == "1"
    assert [shown[f"fit.solutions.ranges[{j}][{k}]"] for j in (0, 1) for k in (0, 1)] == [*"0101"]
    assert page.get_by_role("img", name="From 0 to 1").count() == 2
    expect(page.locator("#result")).to_contain_text("There are infinitely many solutions.")

    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    field(page, "Your slopes").fill("(1.3, −0.3)")
    expect(page.locator("#result")).to_contain_class("stale")
    assert press(page, "Solve") == ""
    expect(page.locator("#result")).to_contain_text("not optimal. Their objective is 7/5")
    assert requests == [], "solving sends nothing anywhere"
    page.get_by_role("button", name="Copy the glmnet call").click()
    assert page.evaluate("navigator.clipboard.readText()").startswith("library(glmnet)")

    load_example(page, "Permeability")
    assert press(page, "Solve") == ""
    expect(page.locator("#result")).to_contain_text("Nonzero in every solution: 11 columns")
    expect(page.locator("#result")).to_contain_text("Nonzero in some only: 47 columns")
    assert page.evaluate(TOO_WIDE) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="workbench.csv").click()
    assert download.value.path().read_text() == field(page, "Data").input_value()

    choose_file(page, (files("shrinkage.lessons.data") / "permeability.csv").read_bytes())
    expect(page.locator("#bench [role=status]")).to_contain_text("Loaded mine.csv")
    field(page, "Response column").fill("permeability")
    field(page, "λ").fill("1")
    assert press(page, "Solve") == ""
    expect(page.locator("#result")).to_contain_text("“permeability” from 1,107 columns and 165")


@pytest.mark.needs("npm")
def test_tables_as_people_bring_them(page):
    data = field(page, "Data")
    field(page, "λ").fill("1/2")
    data.fill(CLEAN)
    assert press(page, "Solve") == ""
    clean = values(page)
    assert clean["fit.coef[1]"] != "0"
    for name, text in (FORMS | HEADLESS).items():
        data.fill(text)
        assert (press(page, "Solve"), values(page)) == ("", clean), name
    for text, message in REFUSED.items():
        data.fill(text)
        assert message in press(page, "Solve")
        assert data.input_value() == text

    data.fill("<b>x</b>;y\n1.000;2\n3;4")
    page.get_by_text("How the table is read", exact=True).click()
    field(page, "Decimal mark").select_option("Point")
    assert press(page, "Solve") == ""
    expect(page.get_by_role("rowheader", name="<b>x</b>")).to_be_visible()
    assert values(page)["fit.coef[0]"] == "1/2"


def test_files_that_cannot_be_used_leave_the_box_alone(visit):
    page = visit("workbench.md")
    expect(page.get_by_role("button", name="Solve")).to_be_enabled()
    field(page, "Data").fill("mine")
    for content, message in [
        (b"1" * (MOST_CHARACTERS + 1), "longer than 3,000,000 characters"),
        (CLEAN.encode("cp1252"), "mine.csv could not be read as UTF-8 text"),
    ]:
        choose_file(page, content)
        expect(page.locator("#bench [role=alert]")).to_contain_text(message)
        assert field(page, "Data").input_value() == "mine"
    choose_file(page, CLEAN.encode("utf-8-sig"))
    expect(field(page, "Data")).to_have_value(CLEAN)


def test_a_reader_who_runs_nothing_downloads_no_runtime(visit, url):
    page = visit("workbench.md")
    load_example(page, "A1")
    loaded = page.evaluate(FETCHED)
    assert f"{url}assets/scripts/python/workbench.js" in loaded
    assert [name for name in loaded if "/runtime/" in name or name.endswith(".zip")] == []
    assert [worker.url for worker in page.workers if "python" in worker.url] == []


@pytest.mark.needs("npm")
def test_a_failed_or_stopped_load_is_explained_and_can_be_tried_again(page):
    load_example(page, "A1")
    typed = field(page, "Data").input_value()
    for pattern, spoil in [
        ("**/runtime.json", lambda route: route.abort()),
        ("**/pyodide.mjs", lambda route: route.abort()),
        ("**/*.wasm", lambda route: route.fulfill(body="", content_type="application/wasm")),
        ("**/numpy-*", lambda route: route.abort()),
    ]:
        page.route(pattern, spoil)
        assert "Python could not be loaded" in press(page, "Solve"), pattern
        page.unroute(pattern)
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("#bench [role=status]")).to_contain_text("MB so far", timeout=PATIENCE)
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#bench [role=alert]")).to_contain_text("Stopped.")
    assert field(page, "Data").input_value() == typed
    assert press(page, "Solve") == ""
    assert values(page)["fit.objective"] == "1"


@pytest.mark.needs("npm")
def test_a_site_built_by_mkdocs_alone_uses_the_cdn(page, site):
    """The CDN is played by local files, with its list of packages pointed at our copy of NumPy."""
    plain, folder = runtime.ROOT / "docs/assets/runtime/runtime.json", site / "assets/runtime"
    served = {file.name: file for file in folder.rglob("*.*")}
    lock = json.loads(served["pyodide-lock.json"].read_text())
    digest = hashlib.sha256(served[runtime.NUMPY.name].read_bytes()).hexdigest()
    lock["packages"]["numpy"] |= {"file_name": runtime.NUMPY.name, "sha256": digest}
    types, asked = {".mjs": "text/javascript", ".wasm": "application/wasm"}, set()

    def cdn(route):
        asked.add(name := route.request.url.rpartition("/")[2])
        file = served[name]
        route.fulfill(
            body=json.dumps(lock) if name == "pyodide-lock.json" else file.read_bytes(),
            content_type=types.get(file.suffix, "application/octet-stream"),
            headers={"Access-Control-Allow-Origin": "*"},
        )

    page.route("**/runtime.json", lambda route: route.fulfill(path=plain))
    page.route(json.loads(plain.read_text())["pyodide"] + "*", cdn)
    load_example(page, "A1")
    assert press(page, "Solve") == ""
    assert values(page)["fit.objective"] == "1"
    assert {"pyodide.asm.wasm", runtime.NUMPY.name} <= asked
