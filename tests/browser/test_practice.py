"""The practice page, the written tasks and stored progress."""

import gzip
import json
import re

import pytest
from playwright.sync_api import expect

from shrinkage.lessons.practice import KINDS, VARIANTS
from tests.browser.answering import answer, check, enter, right, specs, work_through, wrong
from tests.browser.serving import FETCHED, TOO_WIDE

PRACTICE = "practice/index.md"
KEY = "shrinkage-progress"
STORED = f"localStorage.getItem('{KEY}')"

VERSION_1 = (
    '{"version":1,"lessons":{"tutorials/exact-duplicates":{"smaller-penalty":"first",'
    '"two-rows":"later","best-total-7":"wrong"},"tutorials/more-predictors-than-rows":'
    '{"centred-rank-1":"first","same-fit-2":"wrong"}}}'
)
"""As the first release stored it. Never edit this: every later release must still open it."""


def kind_of(page, name):
    return page.locator(f".kind:has(#{name})")


def with_stored(visit, text):
    page = visit(PRACTICE)
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
    page.reload()
    return page


def test_every_kind_is_answered_rightly_wrongly_and_with_a_slip(visit):
    page = visit(PRACTICE)
    for kind in KINDS:
        box = kind_of(page, kind.name)
        box.locator(".controls button").press("Enter")
        expect(box.locator(".variant")).to_have_attribute("data-question", f"{kind.name}-2")
        expected = [float(f.value) for f in kind.variants()[1].fields if hasattr(f, "value")]
        assert [s["value"] for s in specs(box.locator("form")) if "value" in s] == expected
        assert work_through(box.locator("form")) > 0


def test_every_variant_fits_a_phone(visit):
    page = visit(PRACTICE, width=390)
    for number in range(VARIANTS):
        page.evaluate(
            """async number => {
                for (const kind of document.querySelectorAll('.kind')) {
                    kind.all ??= await (await fetch(kind.dataset.variants)).json();
                    kind.querySelector('.variant').outerHTML = kind.all[number];
                }
                document.querySelectorAll('.variant details').forEach(box => box.open = true);
                await document.fonts.ready;
            }""",
            number,
        )
        assert page.evaluate(TOO_WIDE) == []


def test_first_load_is_light_and_fetches_no_variants(visit, site):
    assert len(gzip.compress((site / "practice/index.html").read_bytes())) < 35_000
    page = visit(PRACTICE)
    expect(page.locator("#results")).to_contain_text("No answers")
    fetched = page.evaluate(FETCHED)
    assert not [address for address in fetched if "assets/computed/" in address]


def test_new_numbers_visit_every_variant_and_a_link_brings_one_back(visit):
    page = visit(PRACTICE)
    box = kind_of(page, "best-total")
    for number in [*range(2, VARIANTS + 1), 1, 2]:
        box.get_by_role("button", name="New numbers").press("Enter")
        expect(box.get_by_role("link")).to_have_text(f"Link to variant {number}")
    link = box.get_by_role("link").get_attribute("href")
    assert page.url.endswith(link)

    again = kind_of(visit(PRACTICE + link), "best-total")
    expect(again.locator(".variant")).to_have_attribute("data-question", "best-total-2")
    expect(again.locator("form")).to_be_in_viewport()
    assert specs(again.locator("form")) == specs(box.locator("form"))


@pytest.mark.parametrize("link", ["#best-total-99", "#set=", "#set=best-total-2,<b>-1", "#%E0-1"])
def test_a_bad_link_leaves_the_page_working(visit, link):
    page = visit(PRACTICE + link)
    expect(page.locator("#results")).to_contain_text("No answers")
    assert page.locator("#set > *").count() == 0
    work_through(kind_of(page, "best-total").locator("form"))


def test_a_failed_fetch_is_reported_and_can_be_retried(visit):
    page = visit(PRACTICE)
    box = kind_of(page, "best-total")
    page.route("**/assets/computed/*", lambda route: route.abort(), times=1)
    for words in "could not be fetched", "Link to variant 2":
        box.get_by_role("button", name="New numbers").click()
        expect(box.get_by_role("link")).to_contain_text(words)


def test_a_mixed_set_has_ten_kinds_a_score_and_a_link(visit):
    page = visit(PRACTICE)
    page.get_by_role("button", name="Start a mixed set").click()
    expect(page.get_by_role("heading", name="Question 1 of 10")).to_be_focused()
    names = "variants => variants.map(variant => variant.dataset.question)"
    drawn = page.locator("#set .variant").evaluate_all(names)
    assert len({name.rpartition("-")[0] for name in drawn}) == 10

    first, second, third, *_ = page.locator("#set form").all()
    for form, how in (first, right), (second, wrong), (second, right), (third, wrong):
        answer(form, how)
    expect(page.locator("#score")).to_have_text("Answered 3 of 10, with 1 right first time.")

    shared = visit(f"{PRACTICE}#{page.url.partition('#')[2]}").locator("#set .variant")
    expect(shared).to_have_count(10)
    assert shared.evaluate_all(names) == drawn


def test_without_scripts_each_kind_shows_a_variant_whose_answer_unfolds(visit):
    page = visit(PRACTICE, java_script_enabled=False)
    assert page.locator("article :is(button, input):visible").count() == 0
    for kind in KINDS:
        solution = kind_of(page, kind.name).locator(".solution")
        expect(solution.locator("p").first).to_be_hidden()
        solution.locator("summary").press("Enter")
        expect(solution.locator("p").first).to_be_visible()


def test_progress_counts_lessons_and_practice_but_not_unreadable_input(visit):
    page = visit("tutorials/exact-duplicates.md")
    form = page.locator("#smaller-penalty ~ form").first
    enter(form, 0, ["one and a half"])
    check(form)
    answer(form, right)
    page.wait_for_function(STORED)

    page.goto(page.url.replace("tutorials/exact-duplicates", "practice"))
    answer(kind_of(page, "same-fit").locator("form"), wrong)
    expect(page.locator("#advice a")).to_have_attribute("href", re.compile("than-rows/$"))
    assert json.loads(page.evaluate(STORED)) == {
        "version": 1,
        "lessons": {
            "tutorials/exact-duplicates": {"smaller-penalty": "first"},
            "tutorials/more-predictors-than-rows": {"same-fit-1": "wrong"},
        },
    }


def test_the_first_stored_format_opens_grows_and_resets(visit):
    page = with_stored(visit, VERSION_1)
    counts = page.locator("#results td:last-child")
    expect(counts).to_have_text(["1 of 2", "1 of 3"])
    expect(page.locator("#advice a")).to_have_attribute("href", re.compile("exact-duplicates/$"))
    answer(kind_of(page, "best-total").locator("form"), right)
    expect(counts).to_have_text(["1 of 2", "2 of 4"])

    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Reset progress").click()
    assert page.evaluate(STORED)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Reset progress").click()
    expect(page.locator("#results")).to_contain_text("No answers")
    assert page.evaluate(STORED) is None


@pytest.mark.parametrize(
    "text",
    ['{"version":2,"lessons":{}}', '{"version":1,"lessons":{"a":null}}', '{"vers', "null", "[]"],
)
def test_newer_or_damaged_progress_is_left_alone(visit, text):
    page = with_stored(visit, text)
    expect(page.locator("#results")).to_contain_text("left as it is")
    assert answer(kind_of(page, "same-fit").locator("form"), right) == ["false", "false"]
    kind_of(page, "same-fit").get_by_role("button", name="New numbers").click()
    expect(kind_of(page, "same-fit").get_by_role("link")).to_have_text("Link to variant 2")
    assert page.evaluate(STORED) == text


@pytest.mark.parametrize(
    "block",
    [
        f"Storage.prototype.getItem = key => {{ if (key === '{KEY}') throw 'no'; return null }}",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})",
    ],
    ids=["unreadable", "full", "blocked"],
)
def test_questions_are_marked_when_storage_fails(visit, block):
    page = visit(PRACTICE)
    page.add_init_script(block)
    page.reload()
    assert answer(kind_of(page, "same-fit").locator("form"), right) == ["false", "false"]
    expect(page.locator("#results")).to_contain_text("not storing progress")


def test_a_written_task_is_marked_without_scripts(visit):
    page = visit("practice/written-tasks.md", java_script_enabled=False)
    checklist, model = (
        page.locator(f"#two-reports ~ .{box}").first for box in ("hint", "solution")
    )
    checklist.locator("summary").click()
    checklist.get_by_text("neither team is wrong").click()
    expect(checklist.get_by_role("checkbox", checked=True)).to_have_count(1)
    model.locator("summary").click()
    expect(model.get_by_text("Both teams are right")).to_be_visible()
