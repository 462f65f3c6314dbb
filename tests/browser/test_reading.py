"""Every page in Chromium: access, width, provenance, search and print."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.serving import TOO_WIDE
from tests.site.pages import LESSONS, PAGES, ROOT

DUPLICATES = "tutorials/exact-duplicates.md"
UNFOLD = "document.querySelectorAll('details').forEach(box => box.open = true)"


@pytest.fixture(scope="session")
def axe():
    folder = ROOT / ".cache/axe"
    if not (script := folder / "node_modules/axe-core/axe.min.js").exists():
        command = ["npm", "install", "--silent", "--prefix", folder, "axe-core@4.14.1"]
        subprocess.run(command, check=True)
    return script


def settle(page):
    page.evaluate(UNFOLD)
    page.evaluate("document.fonts.ready")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page


@pytest.mark.needs("npm")
@pytest.mark.parametrize(("width", "scheme"), [(390, "dark"), (1280, "light")])
@pytest.mark.parametrize("path", PAGES)
def test_axe_finds_nothing(visit, axe, path, width, scheme):
    page = settle(visit(path, width, color_scheme=scheme, reduced_motion="reduce"))
    page.add_script_tag(path=axe)
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    assert [(rule["id"], node["html"][:150]) for rule in found for node in rule["nodes"][:3]] == []


@pytest.mark.parametrize("path", PAGES)
def test_a_phone_never_scrolls_sideways_and_lessons_clip_nothing(visit, path):
    page = settle(visit(path, 390))
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    if path in LESSONS:
        assert page.evaluate(TOO_WIDE) == []


def test_pointing_at_a_number_shows_where_it_came_from(visit):
    page = visit(DUPLICATES)
    page.locator('math [data-expr="opposed.objective"]').first.hover()
    expect(page.get_by_role("tooltip")).to_have_text("7/5, computed asopposed.objective")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()


def test_tapping_a_number_shows_it_within_the_screen(visit):
    page = visit(DUPLICATES, 390, has_touch=True)
    page.locator('[data-expr="splits[0].objective"]').tap()
    box = page.get_by_role("tooltip").bounding_box()
    assert 0 <= box["x"] <= 390 - box["width"]


def test_one_control_lets_the_keyboard_reach_the_numbers(visit):
    page = visit("index.md")
    assert page.locator("[data-expr][tabindex]").count() == 0
    page.get_by_role("button", name="Highlight computed numbers").press("Enter")
    page.locator("[data-expr]").first.focus()
    page.keyboard.press("Tab")
    expect(page.get_by_role("tooltip")).to_contain_text("(-2, 0, 2)")


@pytest.mark.parametrize(
    ("query", "lesson"),
    [
        ("duplicate", "exact-duplicates"),
        ("lambda.1se", "glmnet"),
        ("soft threshold", "ridge-lasso"),
    ],
)
def test_search_finds_the_lesson(visit, query, lesson):
    page = visit("index.md")
    page.get_by_role("textbox", name="Search").press_sequentially(query)
    expect(page.locator(f".md-search-result__link[href*='{lesson}']").first).to_be_attached(
        timeout=20_000
    )


def test_print_shows_the_answers_and_not_the_code(visit):
    page = visit(DUPLICATES, java_script_enabled=False)
    answer = page.locator("details.solution > p").first
    expect(answer).to_be_hidden()
    page.emulate_media(media="print")
    assert page.locator("details.solution").first.bounding_box()["height"] > 100
    expect(page.locator("details.source").first).to_be_hidden()
