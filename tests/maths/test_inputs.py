"""Input as analysts bring it."""

import dataclasses
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest

import shrinkage as sh

# Orthogonal centred columns of variance 1/4, with xᵀy/n = 1 and 1/2: each slope is 4(c - λ).
COLUMNS = {"age": [1, 0, 1, 0], "urban": [1, 1, 0, 0]}
X, Y, SLOPES = np.array(list(COLUMNS.values())).T, [3, -1, 1, -3], [3, 1]
FORMS = {
    "lists": X.tolist(),
    "integers": X.astype(np.uint8),
    "booleans": X.astype(bool),
    "single precision": np.asfortranarray(X, dtype=np.float32),
    "decimals": [[Decimal(int(cell)) for cell in row] for row in X],
    "text": [[f"{2 * cell}/2" for cell in row] for row in X],
    "pandas": pd.DataFrame(COLUMNS).astype({"age": "Int64", "urban": bool}),
    "polars": pl.DataFrame(COLUMNS).cast({"urban": pl.Boolean}),
}


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_table_gives_the_same_fit(form, exact):
    fit = sh.fit(FORMS[form], pd.DataFrame({"y": Y}), 0.25, exact=exact)
    assert list(fit.coef) == pytest.approx(SLOPES)
    assert list(fit.predict(FORMS[form])) == pytest.approx([2, -1, 1, -2])


def test_a_flat_list_is_one_column():
    fit = sh.fit(COLUMNS["age"], Y, 0.25)
    assert fit.predict([0, 1]) == pytest.approx([-1.5, 1.5])


def test_exact_mode_reads_floats_as_they_are_written():
    fit = sh.fit([0.1, -0.1], [1, -1], lam=0, exact=True)
    assert fit.coef[0] == 10
    assert sh.fit(X, Y, 0.1, exact=True).lam == Fraction(1, 10)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_names_print_and_match_new_columns(frame):
    fit = sh.fit(frame(COLUMNS), Y, 0.25)
    assert repr(fit).splitlines()[-2:] == ["age             3", "urban           1"]
    assert fit.predict(frame({"urban": [0], "other": [9], "age": [1]})) == pytest.approx([1])
    with pytest.raises(ValueError, match="X_new has no column 'urban'"):
        fit.predict(frame({"age": [1]}))


def test_names_stay_text_in_a_notebook():
    assert "<td>&lt;b&gt;</td>" in sh.fit(pd.DataFrame({"<b>": [0, 1]}), [0, 1], 0)._repr_html_()


@pytest.mark.parametrize("alpha", [0, 0.5, 1])
@pytest.mark.parametrize("shape", [(12, 4), (6, 14)])
def test_scales_a_million_apart_match_exact_arithmetic(shape, alpha):
    rng = np.random.default_rng(0)
    table = rng.integers(-9, 10, shape) * np.resize([1, 10**6], shape[1])
    y = rng.integers(-9, 10, shape[0])
    exact = sh.fit(table, y, 0.01, alpha, exact=True).coef.astype(float)
    assert sh.fit(table, y, 0.01, alpha).coef == pytest.approx(exact, rel=1e-5, abs=1e-11)


def test_standardizing_uses_the_centred_deviation_with_divisor_n():
    # Both deviations are 1/2, so the standardized c are 2 and 1, and slopes are 2(c - λ).
    for exact in False, True:
        fit = sh.fit(X, Y, 0.25, standardize=True, exact=exact)
        assert list(fit.coef) == pytest.approx([3.5, 1.5])
        assert fit.penalty == pytest.approx(0.25 * 2.5)


def test_inputs_are_untouched_and_results_are_frozen():
    table, y, coef = X.astype(float), np.array(Y, dtype=float), np.ones(2)
    fit = sh.fit(table, y, 0.25, intercept=False, standardize=True)
    fit.at(coef), sh.path(table, y), sh.cross_validate(table, y, folds=2), sh.inspect(table)
    assert (table == X).all()
    assert list(y) == Y
    assert all(array.flags.writeable for array in (table, y, coef))
    with pytest.raises(dataclasses.FrozenInstanceError):
        fit.coef = coef
    with pytest.raises(ValueError, match="read-only"):
        fit.coef[0] = 1


CELL = "X, row 1, column 0 (counting from 0)"
REFUSED = [
    ({"X": [[1], [np.nan]]}, f"{CELL} is missing"),
    ({"X": [[1], [None]]}, f"{CELL} is missing"),
    ({"X": np.ma.array([[1], [2]], mask=[[0], [1]])}, f"{CELL} is missing"),
    ({"X": [[1], [-np.inf]]}, f"{CELL} is infinite"),
    ({"X": [[1], ["north"]]}, f"{CELL} is not a number: 'north'"),
    ({"X": [[1], ["1/0"]]}, f"{CELL} is not a number: '1/0'"),
    (
        {"X": pd.DataFrame({"age": pd.array([1, None], dtype="Int64")})},
        "X, row 1, column 'age' (counting from 0) is missing",
    ),
    (
        {"X": pl.DataFrame({"age": [1, 2], "region": ["north", "south"]})},
        "X, column 'region', holds text such as 'north'. Code labels as dummy variables, "
        "as pd.get_dummies does, or convert numbers to a numeric type",
    ),
    ({"y": [1, np.nan]}, "y, row 1 (counting from 0) is missing"),
    ({"y": [1, 2, 3]}, "X has 2 rows but y has 3 values"),
    ({"y": [[1, 2], [3, 4]]}, "y must be one list of numbers, but its shape is (2, 2)"),
    ({"X": [[1, 2], [3]]}, "X has rows of unequal length: row 0 has 2 values and row 1 has 1"),
    ({"X": []}, "X is empty"),
    ({"X": None}, "X must be a list, array or data frame, not NoneType"),
    ({"lam": -1}, "lam must be 0 or more, not -1"),
    ({"lam": "big"}, "lam is not a number: 'big'"),
    ({"lam": np.inf}, "lam is infinite"),
    ({"alpha": 1.5}, "alpha must be between 0 (ridge) and 1 (lasso), not 1.5"),
]


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(("change", "message"), REFUSED)
def test_bad_input_is_named(change, message, exact):
    with pytest.raises(ValueError, match=r"\w") as caught:
        sh.fit(**{"X": [[1], [2]], "y": [1, 2], "lam": 1} | change, exact=exact)
    assert str(caught.value) == message


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (np.ones((65, 65)), {"exact": True}, "65 by 65, too large for exact=True"),
        ([[1e-70], [1]], {"exact": True}, "more than 60 digits"),
        ([[1], [0], [0]], {"exact": True, "standardize": True}, "column 0 .* irrational"),
        ([[1e200], [1]], {}, "column 0 .* change its units"),
        ([[1e-200], [0]], {}, "column 0 .* change its units"),
    ],
)
def test_limits_are_refused(table, options, message):
    with pytest.raises(ValueError, match=message):
        sh.fit(table, range(len(table)), 1, **options)


@pytest.mark.parametrize("argument", ["y", "weights", "offset", "folds"])
def test_the_same_row_labels_in_another_order_are_refused(argument):
    given = {"y": Y, "folds": 2, argument: pd.Series([1, 2, 1, 2])}
    with pytest.raises(
        ValueError, match=f"^X and {argument} have the same row labels in different"
    ):
        sh.cross_validate(pd.DataFrame(COLUMNS).sort_values("age"), **given)


def test_other_row_labels_pair_by_position():
    fit = sh.fit(pd.DataFrame(COLUMNS, index=list("abcd")), pd.Series(Y), 0.25)
    assert fit.coef == pytest.approx(SLOPES)


def test_a_labeled_series_is_matched_by_name():
    fit = sh.fit(pd.DataFrame(COLUMNS), Y, 0.25)
    assert fit.predict(pd.Series({"urban": 0, "age": 1})) == pytest.approx([1])
    assert fit.at(pd.Series({"urban": 1, "age": 3})).is_optimal
    assert fit.at(pd.Series([3, 1])).is_optimal
    with pytest.raises(ValueError, match="coef has a value for 'rural', which is not a column"):
        fit.at(pd.Series({"rural": 1, "age": 3}))


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    ("frame", "holds"),
    [
        (pd.DataFrame({"year": ["2019/20", "2020/21"]}), "text such as '2019/20'"),
        (pd.DataFrame({"year": [1, "02134"]}), "text such as '02134'"),
        (pd.DataFrame({"year": pd.Categorical([7, 9])}), "categories"),
        (pl.DataFrame({"year": ["7", "9"]}).cast(pl.Categorical), "text such as '7'"),
    ],
)
def test_labels_in_a_frame_are_never_fitted_as_numbers(frame, holds, exact):
    with pytest.raises(ValueError, match=f"^X, column 'year', holds {holds}. Code labels as dummy"):
        sh.fit(frame, [1, 2], 0, exact=exact)


@pytest.mark.parametrize(
    ("text", "value"), [("1 1/2", "3/2"), ("-2 3/4", "-11/4"), ("− 1 / 2", "-1/2"), ("1.5", "3/2")]
)
def test_mixed_numbers(text, value):
    assert str(sh.fit([0, 1], [0, text], 0, exact=True).coef[0]) == value


@pytest.mark.parametrize("text", ["01/02", "1 3/2", "1 000/3", "1/2/2020"])
def test_dates_and_slips_are_not_fractions(text):
    with pytest.raises(ValueError, match="is not a number"):
        sh.fit([0, text], [0, 1], 0)


@pytest.mark.parametrize("table", [list, pd.DataFrame, lambda t: pl.DataFrame(t, orient="row")])
def test_exact_mode_keeps_long_integers_beside_floats(table):
    X = table([[2**53 + 1, 0.5], [2**53 + 4, 0.5]])
    assert sh.fit(X, [0, 1], 0, exact=True).coef[0] == Fraction(1, 3)


def test_a_list_of_masked_rows_keeps_its_mask():
    with pytest.raises(ValueError, match=r"X, row 1, column 0 .* is missing"):
        sh.fit(list(np.ma.array([[1], [2]], mask=[[0], [1]])), [1, 2], 1)


def test_na_is_a_fold_label():
    assert list(sh.cross_validate(X, Y, folds=["NA", "EU", "NA", "EU"]).folds) == [1, 0, 1, 0]


def test_exact_work_that_would_take_minutes_is_refused():
    table = np.random.default_rng(0).normal(size=(64, 300))
    with pytest.raises(ValueError, match="too many digits for exact=True"):
        sh.fit(table, range(64), 0, exact=True)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_dates_are_not_fitted_as_ticks(frame):
    dates = np.array(["2020-01-01", "NaT", "2020-03-01"], dtype="datetime64[ms]")
    with pytest.raises(ValueError, match=r"^X, column 'start', holds dates or times"):
        sh.fit(frame({"start": dates}), [1, 2, 3], 0)


@pytest.mark.parametrize("text", ["2019/20", "2019/2020", "11/2020"])
def test_a_year_in_an_array_is_not_a_fraction(text):
    with pytest.raises(ValueError, match=f"is '{text}', which looks like a date"):
        sh.fit(pd.DataFrame({"year": [text, "1"]}).to_numpy(), [1, 2], 0)


def test_a_row_of_no_weight_needs_no_possible_response():
    severity = sh.fit([0, 1, 1], [100, 400, 0], 0, family="gamma", weights=[2, 1, 0])
    assert severity.fitted == pytest.approx([100, 400, 400])


def test_dicts_name_their_columns():
    fit = sh.fit(pd.DataFrame(COLUMNS), Y, 0.25, penalty_factor={"urban": 0})
    assert fit.coef == pytest.approx([3, 2])
    assert fit.predict({"urban": 1, "age": 0}) == pytest.approx([-0.5])


def test_a_fit_is_measured_on_the_data_as_they_were():
    """Under this λ the slope is 0, so the fit is the weighted mean of y less the offset, 3."""
    X, y, weights, offset = np.array([[[0.0], [1]], [[1], [5]], [[1], [3]], [[1], [1]]])
    fit = sh.fit(X, y, 100, weights=weights, offset=offset)
    for array in X, y, weights, offset:
        array += 7
    assert fit.fitted == pytest.approx([4, 4])
    assert (fit.rss, fit.objective) == pytest.approx((12, 1.5))
    with pytest.raises(ValueError, match="read-only"):
        fit.residuals[0] = 0
