"""The theme's controls, whose script a phone fetches only when one of them is first used."""

import pytest
from playwright.sync_api import expect

from tests.browser.serving import FETCHED

LESSON = "tutorials/reading-glmnet-output.md"
PLACES = """[...document.querySelectorAll('article > :is(h2, p), article table')]
    .map(box => box.getBoundingClientRect()).map(at => [at.x, at.y + scrollY, at.width])"""
STARTED = "'component$' in window"


@pytest.fixture
def phone(visit):
    return visit(LESSON, 390, has_touch=True, is_mobile=True)


def control(page, name):
    return page.locator(f".md-header__button[for^={name}]:visible")


def test_reading_and_answering_on_a_phone_fetch_no_theme_script_or_index(phone):
    phone.locator(".answers input[type=text]").first.press_sequentially("12\n")
    phone.wait_for_load_state("networkidle")
    fetched = phone.evaluate(FETCHED)
    assert any(name.endswith("theme.js") for name in fetched)
    assert [name for name in fetched if "bundle" in name or "search" in name] == []


def test_starting_the_script_moves_nothing(phone):
    phone.evaluate("document.fonts.ready")
    before = phone.evaluate(PLACES)
    phone.keyboard.press("Shift")
    expect(phone.locator(".tabbed-labels--linked").first).to_be_attached()
    assert phone.evaluate(PLACES) == before


def test_a_query_typed_while_the_script_loads_is_answered(phone):
    held = []
    phone.route("**/bundle.*", lambda route: held.append(route))
    with phone.expect_request("**/bundle.*"):
        control(phone, "__search").tap()
    expect(phone.get_by_role("textbox", name="Search")).to_be_focused()
    phone.keyboard.type("duplicate")
    held[0].continue_()
    found = phone.locator(".md-search-result__link[href*=exact-duplicates]").first
    expect(found).to_be_visible(timeout=20_000)


@pytest.mark.parametrize("system", ["light", "dark"])
def test_colours_follow_the_system_until_switched(visit, system):
    first, other = ("default", "slate") if system == "light" else ("slate", "default")
    page = visit(LESSON, 390, has_touch=True, color_scheme=system)
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", first)
    control(page, "__palette").tap()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", other)
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", other)
    assert not page.evaluate(STARTED)
    control(page, "__palette").tap()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", first)


def test_the_first_choice_of_a_tab_switches_them_all(phone):
    tabs = phone.locator(".tabbed-labels label", has_text="Python")
    assert tabs.count() > 1
    tabs.first.tap()
    expect(tabs.last).to_be_checked()


def test_the_menu_closes_when_a_section_is_chosen(phone):
    control(phone, "__drawer").tap()
    phone.locator(".md-sidebar--primary label.md-nav__link[for=__toc]").tap()
    phone.wait_for_function(STARTED)
    phone.locator(".md-sidebar--primary a[href='#path-by-hand']").tap()
    expect(phone.locator("#__drawer")).not_to_be_checked()
    expect(phone.locator("#path-by-hand")).to_be_in_viewport()


@pytest.mark.parametrize("name", ["__search", "__drawer"])
def test_a_control_stays_open_at_an_address_with_an_anchor(visit, name):
    page = visit(LESSON + "#path-by-hand", 390, has_touch=True)
    control(page, name).tap()
    page.wait_for_function(STARTED)
    page.evaluate("new Promise(done => setTimeout(done, 500))")  # outlasts the theme's own timer
    expect(page.locator(f"#{name}")).to_be_checked()


def test_a_script_that_failed_to_load_is_tried_again(phone):
    phone.route("**/bundle.*", lambda route: route.abort(), times=1)
    with phone.expect_event("requestfailed"):
        control(phone, "__palette").tap()
    expect(phone.locator("body > script[src*=bundle]")).to_have_count(0)
    control(phone, "__drawer").tap()
    expect(phone.locator("body")).to_have_attribute("data-md-color-scheme", "slate")


def test_a_wide_screen_follows_the_reader_in_the_contents(visit):
    page = visit(LESSON + "#path-by-hand")
    active = page.locator(".md-sidebar--secondary .md-nav__link--passed").last
    expect(active).to_have_attribute("href", "#path-by-hand")
