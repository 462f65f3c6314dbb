"""What sound Markdown turns into."""

import json
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown import Markdown

from shrinkage.pages import render_fragment, show
from shrinkage.pages.blocks.runnable import Replay


def text_of(markup):
    return re.sub(r"<[^>]*>", "", markup.partition('<p class="tally"')[0]).strip()


@pytest.mark.parametrize(
    ("value", "spec", "shown"),
    [
        (F(4, 3), ".4f", "1.3333"),
        (F(-1, 8), ".2f", "−0.13"),
        (2.5, ".0f", "3"),
        (2.675, ".2f", "2.67"),  # the float is just below 2.675
        (-1e-9, ".2f", "0.00"),
        (F(7, 5), "/15", "21/15"),
        (F(7, 5), "dec", "1.4"),
        (F(7, 12), ".1%", "58.3%"),
        (12500.4, ",.0f", "12,500"),
        (0.02799, ".3g", "0.0280"),
        (0.1 + 0.2, "g", "0.3"),
        (1200.0, "g", "1200"),
        (9.96, ".2g", "10"),
        (0.00996, ".1e", "1.0 × 10⁻²"),
        (F(1, 2), "+.1f", "+0.5"),
        (3e-16, "<1e-9", "10⁻⁹"),
        (Decimal("1.250"), "", "1.250"),
        (np.int64(7), "Words", "Seven"),
        (np.array([[1, -2], [3, 4]]), "", "((1, −2), (3, 4))"),
    ],
)
def test_formats(value, spec, shown):
    assert show(value, spec) == shown


@given(st.fractions(-1000, 1000, max_denominator=2000), st.integers(0, 5))
def test_rounding_agrees_with_the_decimal_module(value, places):
    with localcontext(prec=50, rounding=ROUND_HALF_UP):
        expected = round(Decimal(value.numerator) / value.denominator, places) + 0
    assert show(value, f".{places}f") == f"{expected:f}".replace("-", "−")


@pytest.mark.parametrize(
    ("formula", "seen"),
    [
        (r"\val{g}^2", "(−12)2"),
        (r"{\val{g}}^2", "(−12)2"),
        (r"\val{a}^2", "(13)2"),
        (r"\val{xs[0]}^2", "32"),
        (r"x - \val{g}", "x−(−12)"),
        (r"x = \val{g}", "x=−12"),
        (r"\lambda\val{g}", "λ(−12)"),
        (r"|\val{g}|", "|−12|"),
        (r"\val{xs[0]}\val{xs[1]}", "3(4)"),
        (r"2\val{a}x", "2(13)x"),
        (r"x{\val{g} + y}", "x(−12)+y"),
        (r"\val{xs[0]}\mathbf{\val{g}}", "3(−𝟏𝟐)"),
        (r"\begin{matrix} x \\[-2pt] y \end{matrix}", "xy"),
    ],
)
def test_parentheses_appear_just_where_they_are_needed(convert, formula, seen):
    assert text_of(convert(f"${formula}$")) == seen


def test_values_carry_their_source_in_prose_code_and_maths(convert):
    markup = convert(r"\val{a + b:.1f}, `k=\val{g}` and $x = \val{xs}$")
    assert '<span data-expr="a + b" data-value="7/5" data-origin="1/3 + 16/15">1.4</span>' in markup
    assert (
        '<code>k=<span data-expr="g" data-value="-1/2" data-origin="Given">-1/2</span></code>'
        in markup
    )
    assert '<mrow data-expr="xs" data-value="(3, 4, 5)" data-origin="Given">' in markup


def test_text_stays_text_everywhere(convert):
    markup = convert("# \\val{t}\n\n$x_{\\val{t}}$ and ![\\val{t}](a.png)")
    assert "<b>" not in markup
    assert text_of(markup).count("&lt;b&gt;$7") == 2
    assert 'alt="&lt;b&gt;$7"' in markup


def test_the_last_line_and_the_pins_cover_what_is_shown(convert):
    markup = convert(
        '```python exec="on" result="text"\nprint(*xs, sep="|")\n```\n\n'
        r"In \const{2013}, $x = \val{a} + \val{a} = \val{2 * a} \approx \val{2 * a:.2f}$."
    )
    assert markup.endswith(
        "4 values and checked 2 relations. One more is a definition or a condition.</p>"
    )
    assert convert.record.pins == [
        "printed:\n    3|4|5",
        "const 2013",
        r"formula: x = \val{a} + \val{a} = \val{2 * a} \approx \val{2 * a:.2f}",
        *["a = 1/3"] * 2,
        "2 * a = 2/3",
        "2 * a:.2f = 0.67",
    ]


def test_a_sign_flipped_in_a_formula_changes_its_pin(convert):
    convert(r"$c/(1 + \lambda)$")
    assert convert.record.pins == [r"formula: c/(1 + \lambda)"]
    convert(r"$c/(1 - \lambda)$")
    assert convert.record.pins == [r"formula: c/(1 - \lambda)"]


@pytest.mark.parametrize(
    ("source", "seen"),
    [
        ("above", "print(a) 1/3"),
        ("below", "1/3 print(a)"),
        ("folded", "The code print(a) 1/3"),
        ("tabbed-right", "Result 1/3 Source print(a)"),
    ],
)
def test_code_can_be_shown_beside_its_output(convert, source, seen):
    markup = convert(f'```python exec="on" source="{source}"\nprint(a)\n```')
    assert "".join(text_of(markup).split()) == seen.replace(" ", "")


def test_tabs_need_no_other_extension():
    text = '```python exec="on" source="tabbed-left"\nprint("Hello")\n```'
    assert 'class="tabbed-set' in Markdown(extensions=["shrinkage.pages"]).convert(text)


def programs(*blocks):
    page, names = Replay(["numpy"]), {}
    for code in blocks:
        exec(code, names)
        yield json.loads(page.add(code, names) or "null")


def test_a_runnable_block_follows_the_earlier_blocks_that_a_browser_can_run():
    blocks = ["import numpy as np\nxs = []", "import pytest\nk = 1", "xs.append(np.pi)"]
    *_, last = programs(*blocks, code := "print([k for k in xs])")
    assert last == {"setup": [blocks[0], blocks[2]], "code": code}


@pytest.mark.parametrize(
    ("first", "out_of_reach", "last"),
    [
        ("k = 1", "k = 2", "x = k"),
        ("import random\nrng = random.Random(0)", "first = rng.random()", "x = rng.random()"),
        ("a = [[1]]", "a[0][0] = 5", "x = a[0][0]"),
        ("k = 1\ndef f(): return k\ndef g(): return f()", "k = 2", "x = g()"),
    ],
    ids=["a name", "a draw", "a cell", "a global"],
)
def test_a_block_is_not_offered_if_it_reads_what_a_browser_cannot_set(first, out_of_reach, last):
    assert list(programs(first, out_of_reach, last))[-1] is not None
    assert list(programs(first, f"import pytest\n{out_of_reach}", last))[-1] is None


@pytest.mark.parametrize(
    ("code", "value", "origin"),
    [
        ("c = Fraction(3, 2)", "c", "Given"),
        ("c = np.array([1, 2])", "c[1]", "Given"),
        ("n = 30", "n - 1", "30 − 1"),
        ("n = 30\nc = 2 * (n - k) / j**2", "c:.1f", "(2 × (30 − 3)) ÷ 2²"),
        ("c = j * g", "c", "2 × (−0.5)"),
        ("c = m // j", "c", "⌊5 ÷ 2⌋"),
        ("c = int(m / j)", "c", "trunc(5 ÷ 2)"),
        ("n = 30\nc = n // j", "c", "30 ÷ 2"),
        ("c = sum(xs)", "c", "3 + 4 + 5"),
        ("c = j + 1\nj = 7", "c", "Computed as j + 1"),
        ("c = np.arange(50)\nd = c.max()", "d", "The largest of “c”"),
        ("c = math.comb(m, j)  # the number of pairs", "c", "The number of pairs"),
        ("def h(x):\n    'The next one.'\n    return x + 1", "h(j)", "The next one"),
        ("c = math.comb(m, j)", "c", "Computed as math.comb(m, j)"),
    ],
)
def test_a_value_says_where_it_came_from(convert, code, value, origin):
    markup = convert(f'```python exec="on"\n{code}\n```\n\n\\val{{{value}}}')
    assert re.findall('data-origin="([^"]*)"', markup) == [origin]


def test_a_fragment_takes_its_givens_and_steps_from_a_function():
    def question(n):
        rank = n - 1
        return locals()

    markup = render_fragment(r"\val{n} and \val{rank}", question(30), source=question)
    assert re.findall('data-origin="([^"]*)"', markup) == ["Given", "30 − 1"]


def test_default_formats_apply_where_they_suit():
    names = {"a": F(1, 8), "b": F(1, 3), "c": 0.25, "n": 7, "t": "text", "v": [F(1, 2), 2]}
    text = r"\val{a} \val{a:/} \val{b} \val{c} \val{c:.1f} \val{n} \val{t} \val{v}"
    markup = render_fragment(text, names, formats="dec .3f")
    assert text_of(markup) == "0.125 1/8 1/3 0.250 0.3 7 text (0.5, 2)"


def test_equal_numbers_keep_their_own_spelling():
    equal = Decimal("1.5"), Decimal("1.50"), F(3, 2), Decimal("1.5")
    assert [show(value) for value in equal] == ["1.5", "1.50", "3/2", "1.5"]
