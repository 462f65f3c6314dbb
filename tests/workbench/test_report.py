"""Expected values are those derived by hand in the lessons."""

import subprocess
import sys
from xml.etree.ElementTree import fromstring

import pytest

from shrinkage.lessons.workbench_examples import examples
from shrinkage.workbench.judging import read_slopes
from shrinkage.workbench.report import solve

EXAMPLES = {title.partition(":")[0]: fields for title, fields in examples().items()}


def answer(example="A1", **changes):
    return solve({"intercept": "on"} | EXAMPLES[example] | changes)


def report(example="A1", **changes):
    """The report's text, and its values by their expressions."""
    root = fromstring(f"<div>{answer(example, **changes)['html']}</div>")
    spans = root.iterfind(".//*[@data-value]")
    return "".join(root.itertext()), {s.get("data-expr"): s.get("data-value") for s in spans}


@pytest.mark.parametrize(
    ("example", "slopes", "objective", "unique"),
    [
        ("A1", ["1/2", "1/2"], "1", False),
        ("A3", ["-1/4", "-1/4"], "1/4", False),
        ("B2", ["4/3", "2/3", "0", "0", "0"], "5/6", True),
        ("B3", ["3/5", "3/5", "0"], "11/10", True),
    ],
)
def test_the_lessons_examples(example, slopes, objective, unique):
    text, values = report(example)
    assert [values[f"fit.coef[{j}]"] for j in range(len(slopes))] == slopes
    assert values["fit.objective"] == objective
    assert ("This is the only solution." in text) == unique
    assert ("infinitely many solutions" in text) != unique
    assert "The arithmetic is exact." in text


def test_least_squares_has_endless_ranges():
    text, values = report("B1")
    assert (values["report.rank"], values["fit.rss"]) == ("2", "0")
    assert "−∞ to ∞" in text
    assert "Your slopes are optimal." in text


def test_permeability():
    text, _ = report("Permeability")
    assert "too large for exact fractions" in text
    assert "Nonzero in every solution: 11 columns" in text
    assert "Nonzero in some only: 47 columns" in text
    assert "Constant columns (38)" in text


def test_opposite_signs_fail_the_condition_of_the_negative_slope():
    text, values = report("A2")
    assert (values["yours.objective"], values["yours.objective - fit.objective"]) == ("7/5", "2/5")
    assert "the excess is all penalty" in text
    assert "fails for 1 column:" in text
    assert "x2−3/102/3−2/34/3" in text  # slope, correlation, what it must be, and the gap


def test_a_zero_slope_fails_when_its_correlation_passes_lambda():
    text, _ = report(slopes="0 0")
    assert "x104/3within ±2/32/3" in text
    assert "all penalty" not in text


def test_conditions_are_on_the_standardized_scale():
    """Here sd = 2, so slope 1 is 2 standardized: xᵀr/n = 4 - 2, against 1/2 + 2/2."""
    text, _ = report(data="2,4\n-2,-4", lam="1", alpha="1/2", slopes="1", standardize="on")
    assert "x1123/21/2" in text


def test_an_irrational_scale_falls_back_to_decimals():
    text, values = report(standardize="on")
    assert "standard deviation is irrational" in text
    assert float(values["fit.coef[0]"]) == pytest.approx((2 - (2 / 3) ** 0.5) / 2)


@pytest.mark.parametrize("text", ["1.5,-2", "c(1.5, -2)", "[3 / 2 −2]", "1,5; -2", "1,5\t-2"])
def test_slopes_as_people_write_them(text):
    assert read_slopes(text, 2) == [1.5, -2]


@pytest.mark.parametrize(
    ("slopes", "message"), [("1", "1 slope for 2 predictors"), ("1, b", "Slope 2 is “b”")]
)
def test_unreadable_slopes_do_not_hide_the_fit(slopes, message):
    text, values = report(slopes=slopes)
    assert message in text
    assert values["fit.objective"] == "1"


@pytest.mark.parametrize("response", ["Loss", " loss ", "1"])
def test_the_response_can_be_any_column(response):
    text, values = report(data="Loss,x\n-2,-1\n0,0\n2,1", response=response)
    assert "predicting “Loss”" in text
    assert values["fit.coef[0]"] == "1"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"lam": ""}, "λ is empty"),
        ({"lam": "1/0"}, "λ is “1/0”, which is not a number"),
        ({"lam": "-1"}, "λ cannot be negative"),
        ({"lam": "1e200"}, "too large to work with"),
        ({"alpha": "2"}, "α must be between 0"),
        ({"response": "z"}, "No column is called “z”"),
        ({"data": "a,a,y\n1,2,3", "response": "a"}, "More than one column is called “a”"),
        ({"data": "1e200,1\n2,3"}, "change its units"),
    ],
)
def test_errors(changes, message):
    assert message in answer(**changes)["error"]


def test_numbers_too_long_for_fractions_are_solved_in_decimals():
    text, values = report(data=f"-1,-2\n0.{'0' * 70}1,0\n1,2")
    assert "too many digits for exact fractions" in text
    assert float(values["fit.objective"]) == pytest.approx(1)


def test_an_exact_fit_reports_the_exact_rank():
    text, values = report(data="1,1.00000000000001,1\n2,2,2\n3,3,7", lam="0")
    assert (values["report.rank"], values["report.centred_rank"]) == ("2", "2")
    assert "This is the only solution." in text
    assert "can move" not in text


def test_names_stay_text():
    name = "<b>x</b> & co"
    result = answer(data=f"{name},y\n1,2\n3,5")
    assert "<b>" not in result["html"]
    assert name in report(data=f"{name},y\n1,2\n3,5")[0]


def test_the_browser_code_needs_only_numpy_and_the_maths():
    script = (
        "import sys, numpy; before = set(sys.modules);"
        "import shrinkage.workbench.report, shrinkage.workbench.snippets;"
        "print(*set(sys.modules) - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    foreign = {name for name in loaded if name.partition(".")[0] not in sys.stdlib_module_names}
    parents = {".".join(name.split(".")[:2]) for name in foreign if not name.startswith("numpy")}
    assert parents == {"shrinkage", "shrinkage.maths", "shrinkage.workbench"}
