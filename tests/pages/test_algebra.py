"""Each slip is called false, and the right form beside it passes under the strict setting."""

# ruff: noqa: E501

import itertools
import re

import pytest

RIDGE = (
    '```python exec="on"\nimport shrinkage as sh\n'
    "def ridge(c, lam): return sh.fit([1, -1], [c, -c], lam, 0, exact=True)\n```\n\n"
    r"\let{c=Real, lam=Positive, beta_hat=lambda c, lam: ridge(c, lam).coef[0], beta=Real,"
    r" Q=lambda beta, c, lam: ridge(c, lam).at([beta]).objective} "
)

# «right¦wrong» marks the slip.
SLIPS = [
    # Symbolic steps
    r"\let{u=Real, w=Real} $(u + w)^2 = u^2 «+ 2uw¦» + w^2$",
    r"\let{p=Positive} $\log\frac{1}{p} = «-¦»\log p$",
    r"\let{x=Positive, y=Positive} $\ln(x«¦+»y) = \ln x + \ln y$",
    r"\let{x=Real, y=Real} $e^{x + y} = e^x «¦+» e^y$",
    r"\let{x=Real} $\sqrt{x^2} = «|x|¦-x»$",
    r"\let{x=Real} $\sin 2x = «2¦»\sin x\cos x$",
    r"\let{x=Real} $\sin^2 x + \cos^2 x = «1¦0»$",
    r"\let{A=Matrix(3, 3), B=Matrix(3, 3)} $(AB)^{-1} = «B^{-1}A^{-1}¦A^{-1}B^{-1}»$",
    r"\let{A=Matrix(3, 3), B=Matrix(3, 3)} $(AB)^T = «B^TA^T¦A^TB^T»$",
    r"\let{A=Matrix(2, 2)} $\det(2A) = «4¦2»\det A$",
    r"\let{A=Matrix(2, 2)} $|A| = A_{11}A_{22} «-¦+» A_{12}A_{21}$",
    r"\let{x=Vector(3)} $\operatorname{tr}(xx^\top) = \|x\|«^2¦»$",
    r"\let{n=Integer(1, 9)} $\sum_{i=1}^n i = \frac{n(n «+¦-» 1)}{2}$",
    r"\let{n=Integer(2, 9)} $\prod_{i=1}^n i = «n!¦(n - 1)!»$",
    r"\let{n=Integer(2, 9), k=Integer(1, 2)} $\binom{n}{k} = \frac{n!}{k!(n «-¦+» k)!}$",
    r"\let{x=Real} $|x| = \begin{cases} x & x \ge 0 \\ «-¦»x & \text{otherwise} \end{cases}$",
    r"\let{a=Positive} $\int_0^a x^2\,dx = a^3/«3¦2»$",
    r"\let{x=Vector(4), n=4} $x_1 + \dots + x_n = «n¦2n»\bar x$",
    r"\let{x=Vector(5)} $\sum_i (x_i - \bar x)^2 = \sum_i x_i^2 «-¦+» \bar x\sum_i x_i$",
    r"\let{x=Positive} $\sum_{k=0}^\infty x^k/k! = e^{«¦-»x}$",
    r"\let{i=Positive} $v = 1/(1 + i)$ and $d = i/(1 + i)$. Then $d = 1 «-¦+» v$",
    r"\let{i=Positive} $d = i/(1 + i)$, so $d «<¦>» i$",
    r"\let{t=Positive, mu=Positive} ${}_tp_x = e^{-\mu t}$, so $\ln {}_tp_x = «-¦»\mu t$",
    r"\let{n=Integer(1, 9), i=Interval(0, 1, open=True), V=lambda n, i: sum((1 + i)**-t for t in range(1, n + 1))} "
    r"$V = \frac{1 - (1 + i)^{«-¦»n}}{i}$",
    r'\let{x=Vector("n")} $\sum_{i=1}^n (x_i - \bar x)^2 = \sum_{i=1}^n x_i^2 - «n¦»\bar x^2$',
    r"\let{x=Vector(4), n=4} $x_1 + \dotsb + x_n = «n¦2n»\bar x$",
    r"\let{P=Matrix(2, 2), n=Integer(1, 4)} $P^{n+1}_{ij} = \sum_k P^n_{ik}P_{«kj¦jk»}$",
    r"\let{A=Matrix(2, 2), B=Matrix(2, 2)} $(AB)_{12} = \sum_k A_{1k}B_{«k2¦2k»}$",
    r"\let{i=Positive, t=Integer(1, 9), L=Positive} $B_t = L(1 + i)^t$, so $B_{t+1} = (1 «+¦-» i)B_t$",
    r"\let{Q=M / 20, I=np.eye(2)} $\sum_{k=0}^\infty Q^k = (I «-¦+» Q)^{-1}$",
    r"\let{u=Positive, x=Vector(3)} $\sum_i \ln u^{x_i} = «¦-»\ln u \sum_i x_i$",
    # Derivatives
    r"$\frac{d}{d\beta}(y - x\beta)^2 = «-¦»2x(y - x\beta)$",
    r"$q(\gamma) = (1 - \gamma)^2/2$, so $q'(\gamma) = «\gamma - 1¦1 - \gamma»$",
    r"$f(x) = x^3$, so $f''(x) = «6¦3»x$",
    r"$\frac{\partial}{\partial x} e^{xy} = «y¦x»e^{xy}$",
    r"$\frac{\mathrm{d}^2}{\mathrm{d}t^2}\sin t = «-¦»\sin t$",
    r"\let{z=Real} $q(z) = z^2 + |z|$. If $z < 0$ then $q'(z) = 2z «-¦+» 1$",
    r"\let{X=Matrix(4, 2), y=Vector(4), b=Vector(2)} $\nabla_b \|y - Xb\|^2 = «-¦»2X^\top(y - Xb)$",
    r"\let{b=Vector(3)} $\frac{\partial}{\partial b_j}\sum_i b_i^2 = «2¦»b_j$",
    # Factors, directions and regions
    r"\let{r=Vector(4), n=4} $\frac{1}{2n}\sum_i r_i^2 = \frac{1}{«2¦»n}\lVert r\rVert_2^2$",
    r"\let{beta=Vector(2)} $\lvert\beta_1\rvert + \lvert\beta_2\rvert «\ge¦\le» "
    r"\lvert\beta_1 + \beta_2\rvert$",
    r"\let{u=Vector(3), v=Vector(3)} $|u^\top v| «\le¦\ge» \|u\|\|v\|$",
    r"\let{x=Real} $e^x «\ge¦>» 1 + x$",
    r"\let{x=Real} $x^2 + 1 «>¦<» 0$",
    r"\let{z=Real, lam=Positive} $\operatorname{sign}(z)(\lvert z\rvert - \lambda) = "
    r"«z - \lambda\operatorname{sign}(z)¦\operatorname{sign}(z)\lvert z - \lambda\rvert»$",
    r"\let{z=Vector(3), b=lambda z: np.maximum(z, 0)} If $b_j \ne 0$, $z_j > 0$. "
    r"If $b_j = 0$, then $-2z_j «\ge¦\le» z_j$",
    # Against the solver
    RIDGE + r"$\hat\beta = c/(1 «+¦-» \lambda)$",
    RIDGE + r"$Q = (\beta - c)^2/2 «+¦-» \lambda\beta^2/2$",
    RIDGE + r"$dQ/d\beta = \beta - c «+¦-» \lambda\beta$",
    RIDGE + r"$2Q = (\beta - c)^2 «+¦-» \lambda\beta^2$, and we take $\beta = \const{0}$",
    # Equations, substitutions and variables
    r"$\val{j}\gamma + \val{k} = \val{m}$, so $\gamma = \val{(m «-¦+» k) // j}$",
    r"\let{x=Real} Solve $\val{j}x = x + \val{k}$. Then $x = \val{«k¦m»}$.",
    r"$x^2 - \val{m}x + \val{j * k} = 0$ has the roots $x = \val{j}$ and $x = \val{«k¦m»}$",
    r"$2x^2 = \val{2 * j * j}$ gives $x = \pm\val{«j¦k»}$",
    r"With $c = \val{m}$ and $\lambda = \val{j}$, "
    r"$\frac{c}{1 + \lambda} = \frac{\val{m}}{\val{k} «¦- \val{j}»}$",
    r"\let{RSS=m, j, n=k} $\mathrm{RSS}/(2n) = \val{m}/\val{«2 * ¦»k}$",
    r"$A = \pi r^2$. With $r = \val{j}$, $A \approx \val{math.pi * «j * j¦j»:.2f}$",
    r"\let{beta_hat=b} $\hat\beta = \val{«b¦a»}$",
    r"With $n = \val{m}$, $2n = \val{«2 * ¦»m}$",
    r"\let{x=xs} $x_2 = \val{xs[«1¦2»]}$",
    r"\let{t=Span(0, k)} $0 \le t \le \val{«k¦j»}$",
    r"\let{f=np.exp} $f(\val{a}) \approx \val{math.exp(«a¦b»):.3f}$",
    # Constants, and notation between values
    r"$e^{\val{j}} \approx \val{math.exp(«j¦k»):.2f}$",
    r"$\mathrm{e}^{-\val{j}} \approx \val{math.exp(«-¦»j):.3f}$",
    r"$\pi \times \val{j}^2 \approx \val{math.pi * «j * j¦j»:.2f}$",
    r"$\pi \approx \val{math.pi «¦+ f»:.2f}$",
    r"$\val{M}^T = \val{M«.T¦»}$",
    r"$\sum_{i=1}^{4} i^2 = \val{«6¦5» * m}$",
    r"$\sum_{i=1}^{\val{k}} \val{j}^i = \val{«7¦8» * j}$",
    r"$\val{j}\,\mathrm{kg} + \val{k}\,\mathrm{kg} = \val{«m¦j * k»}\,\mathrm{kg}$",
    r"$\val{j}\text{ km} = \val{j * «1000¦100»}\text{ m}$",
    r"$\val{j * m}\,\mathrm{m} / \val{j}\,\mathrm{s} = \val{«m¦k»}\,\mathrm{m/s}$",
    r"$\val{m} \pm \val{j} = «(\val{m - j}, \val{m + j})¦(\val{m + j}, \val{m - j})»$",
    r"$\val{m} \pm \val{a:.2f} \times \val{j} \approx [\val{m - a * j:.2f}, \val{m + a«* j¦»:.2f}]$",
    r"$\begin{vmatrix}\val{j} & \val{k} \\ \val{k} & \val{m}\end{vmatrix} = \val{j * m «-¦+» k * k}$",
    r"$\binom{\val{m}}{\val{j}} = \val{math.«comb¦perm»(m, j)}$",
    r"$\val{m}! = \val{math.factorial(«m¦k»)}$",
    r"$\det\val{M} = \val{«k - j¦m»}$",
    r"$\val{M}^{-1} = \val{[[k, -1], [«-¦»m, j]]}$",
    r"$\val{M}^2 = \val{M «@¦*» M}$",
    r"$\log_2 \val{j ** k} = \val{«k¦j»}$",
    r"$\sqrt[3]{\val{-j ** k}} = \val{«-¦»j}$",
    r"$\lfloor \val{m}/\val{j} \rfloor = \val{«j¦k»}$",
    r"$\val{m} \bmod \val{k} = \val{«j¦k»}$",
    r"$\sin \val{m * 6}^\circ = \val{«-¦»g}$",
    r"$\lambda\sum_j «\lvert¦»\beta_j\rvert$",
    r"$\lambda|\beta«|¦» + c$",
    r"$(x + «(¦»y - z))^2$",
    r"$\|x«\|¦»^2$",
    "| Line | Paid |\n|--|--|\n| Fire | \\val{j} |\n| Wind | \\val{k} |\n| Total paid | \\val{m«¦+1»} |",
    "| Line | Cost |\n|--|--|\n| Fire | \\val{j} kg |\n| Wind | \\val{k} kg |\n| **Total** | \\val{m«¦+1»} kg |",
    "| Line | Share |\n|--|--|\n| A | \\val{a:.2f} |\n| B | \\val{a:.2f} |\n"
    "| Total | \\val{«2 * a¦2 * a + f / 6»:.2f} |",
]


def choose(slip, which):
    return re.sub("«(.*?)¦(.*?)»", rf"\{which}", slip)


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_stops_any_build_and_its_right_form_passes_a_strict_one(faults, slip):
    assert faults(choose(slip, 1), strict=True) == []
    [(line, message)] = faults(choose(slip, 2))
    assert line == slip.count("\n") + 1
    assert re.match(r"false|this does not solve|the total of|\S+ is unmatched", message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            r"\let{u=j, w=k} $(u + w)^2 = u^2 + w^2$",
            r"false: at u = 2, w = 3, the left side is 25 and the right 13; "
            r"correct the formula or its \let",
        ),
        (
            r"$\val{j} \oplus \val{k} = \val{m}$",
            r"this has no symbols, yet \oplus cannot be read; "
            r"correct it, or mark it \unchecked{reason}",
        ),
        (r"\let{x=nowhere}", r"NameError: name 'nowhere' is not defined; fix this \let"),
        (r"\let{xs[0]}", "say which symbol means xs[0], as in x=..."),
        (r"\let{x=t}", r"TypeError: '<b>$7' is not a number, a vector or a matrix; fix this \let"),
        (r"$\let{x=j} x$", r"put \let before the formula, outside its $ signs"),
        (r"$x \unchecked{}$", r"\unchecked{} is empty; give the reason inside it"),
    ],
)
def test_messages(faults, text, message):
    assert faults(text) == [(1, message)]


@pytest.mark.parametrize(
    ("text", "verdicts"),
    [
        (r"$(u + w)^2 = u^2 + 2uw + w^2$", "checked"),
        (r"$(u + w)^2 = u^2 + w^2$", "unchecked"),
        (r"$AB = BA$", "unchecked"),
        (r"$f(u + w) = f(u) + f(w)$", "unchecked"),
        (r"$y = mx + c$ and $y - c = mx$", "definition checked"),
        (r"$x > 0$, so $|x| = x$", "condition checked"),
        (r"$|x| = x$ if $x > 0$", "checked condition"),
        (r"$f'(x) = 0$ and $\sum_i p_i = 1$", "condition condition"),
        (
            r"$F(x) = 1 - e^{-x/c}$ and $F(m) = \frac12$, so $m = c\ln 2$",
            "definition checked checked",
        ),
        (
            r"$F(x) = 1 - e^{-x/c}$ and $F(m) = \frac12$, so $m = \ln 2/c$",
            "definition unchecked unchecked",
        ),
        (r"${}_tp_x = e^{-t}$ and ${}_{s+t}p_x = e^{-s} + e^{-t}$", "definition unchecked"),
        (r"$k = 0, 1, 2, \dots$", "condition"),
        (r"$k = 0, 1, 2, \dotsc$", "condition"),
        (r"\let{x=Vector(4)} $\bar x = \sum_i x_i$", "unchecked"),
        (r"\let{x=Vector(4), w=Vector(4)} $\bar x = \sum_i w_i x_i$", "definition"),
        (r'\let{x=Vector("m")} $m = \val{m}$', "definition"),
        (r"\let{k=Integer(1, 9)} $p(k) = 1/k!$. Then $p(k + 1) > p(k)$", "definition unchecked"),
        (
            r"\let{v=Positive, n=Integer(3, 9)} $(1 - v)(v + v^2 + \dots + v^n) = v - v^{n+1}$",
            "checked",
        ),
        (
            r"\let{v=Positive, n=Integer(3, 9)} $(1 - v)(v + v^2 + \dots + v^n) = 1 - v^n$",
            "unchecked",
        ),
        (r"\let{n=Integer(3, 9)} $1 + 3 + \dots + (2n - 1) = n^2$", "unchecked"),
        (
            r"\let{u=Positive} $\Gamma(u + 1) = u\Gamma(u)$ and $\Phi(u) + \Phi(-u) = 1$",
            "checked checked",
        ),
        (r"\let{u=Positive} $\Gamma(u + 1) = \Gamma(u)/u$", "unchecked"),
        (
            r"\let{L=Positive, P=Positive, i=Positive} An interest-only loan has $L(1 + i) - P = L$.",
            "unchecked",
        ),
        (r"\let{P=M} So $P_{ij} \ne P_{ji}$ in general.", "unchecked"),
        (r"\let{z=a} The rejection region is $|z| > \val{j}$.", "unchecked"),
        (r"\let{phi=a} For a random walk, $\phi = \const{1}$.", "unchecked"),
        (
            r"\let{P=m} First $P = \val{m}$. Later $P = \val{k}$, so $2P = \val{2 * k}$.",
            "checked unchecked unchecked",
        ),
        (r"\let{l=xs} Here $l_0 = \val{xs[0]}$ and $l_1 = \val{xs[1]}$.", "unchecked unchecked"),
        (r"\let{S=Real, r=Interval(0, 1, open=True)} Then $S = 1 + rS$.", "unchecked"),
        (
            r"\let{S=Real, r=Interval(0, 1, open=True)} $S = 1 + rS$, so $S = 1/(1 - r)$.",
            "checked checked",
        ),
        (
            r"\let{S=Real, r=Interval(0, 1, open=True)} $S = 1 + rS$, so $S = 1/(1 + r)$.",
            "unchecked unchecked",
        ),
        (
            r"\let{X=Matrix(4, 2), y=Vector(4), b=Vector(2)} $X^TXb = X^Ty$, so $b = (X^TX)^{-1}X^Ty$.",
            "checked checked",
        ),
        (
            r"\let{X=Matrix(4, 2), I=np.eye(4)} So $(X^TX)^{-1}X^TX = I$ and $X^TX \ge 0$.",
            "unchecked unchecked",
        ),
        (
            r"\let{u=Positive, k=Integer(1, 6)} $\rho_k = u^k$, and $\rho_{-k} = \rho_k$.",
            "definition definition",
        ),
        (r"\let{h=Positive, u=Positive} To first order, $(u + h)^2 = u^2 + 2uh$.", "unchecked"),
        (r"$\val{100 * j}\text{ bp} = \val{Fraction(j, 100):.0%}$", "unchecked"),
        (r"\let{u=Positive, S=Positive} $C_u = uS$ and $C_0 = C_u/2$.", "definition definition"),
        (r"\let{L=Positive} $B_t = L(1 + t)$, so $B_0 = L$.", "definition checked"),
        (r"\let{L=Positive} $B_t = L(1 + t)$, but $B_0 = 2L$.", "definition unchecked"),
        (
            r"\let{Q=Positive, h=Positive} At the optimum the costs balance, $1/Q = hQ/2$.",
            "unchecked",
        ),
        (r"\let{mu=m} Now we solve $1/(\mu - \val{j}) = \val{a / 2}$.", "unchecked"),
        (
            "\\let{u=Positive, w=Positive} Let $u < w$.\n\n## A\n\nSo $1/(w - u) > 1/w$.",
            "condition unchecked",
        ),
        (
            r"\let{x=m} $x = \val{m}$. Next $2x = \val{j * k}$, so $x = \val{k}$.",
            "checked unchecked unchecked",
        ),
        (r"$\assume u + w = uw$", "condition"),
        (r"$m = \val{m}$ and $n = \val{m}$", "definition unchecked"),
        (r"$X \sim N(\mu, \sigma^2)$", "definition"),
        (r"\let{v=Positive} $v < 0$", "unchecked"),
        ("## A\n\n\\let{x=j}\n\n### B\n\n$2x = \\val{j * j}$", "checked"),
        ("## A\n\n\\let{x=j}\n\n## B\n\n$2x = \\val{j * k}$", "unchecked"),
        ("\\let{x=j}\n\n## A\n\n$2x = \\val{j * j}$", "checked"),
    ],
)
def test_verdicts(convert, text, verdicts):
    convert(text)
    assert " ".join(ruling.verdict.value for ruling in convert.record.rulings) == verdicts


@pytest.mark.parametrize(
    "formula",
    [
        "|A + B| = A + B",
        r"\max(A + B, 0) = A + B",
        r"\operatorname{sign}(A)\max(|A| - B, 0) = \max(A - B, 0)",
        r"A + B \ge 0 \cdot A",
        r"\operatorname{sign}(A)\max(|A| - B, 0) = \begin{cases} A - B & A > B \\ A - B & A < -B \\ 0 & \text{otherwise} \end{cases}",
    ],
)
def test_a_formula_that_fails_in_one_region_is_refused_whatever_its_letters(faults, formula):
    """Each is false just where A < -B. The points are seeded by the symbols' names."""
    for first, second in itertools.permutations("abcstuxyz", 2):
        text = rf"\let{{A=Real, B=Positive}} So ${formula}$."
        assert faults(text.replace("A", f" {first}").replace("B", f" {second}"), strict=True), text


def test_a_bound_that_a_definition_can_never_meet_is_false(faults):
    text = r"\let{u=Interval(0, 1, open=True)} With $\lambda_2 = 1 - 2u$ comes $|\lambda_2| > 1$."
    [(_, message)] = faults(text)
    assert message.endswith("correct its direction")


def test_a_total_is_traced_to_its_line_in_a_table_without_outer_bars(faults):
    [(line, _)] = faults("Line | Paid\n--|--\nA | \\val{j}\nB | \\val{j}\nTotal | \\val{m}")
    assert line == 5


def test_a_total_of_something_else_is_an_ordinary_row(faults):
    rows = "| Policies | \\val{j} |\n| Lapses | \\val{j} |\n| Total claims | \\val{m} |"
    assert faults(f"| Item | Count |\n|--|--|\n{rows}") == []


def test_a_false_relation_is_not_also_faulted_for_its_typed_two(faults):
    [(_, message)] = faults(r"$\binom{\val{m}}{2} = \val{k}$")
    assert message.startswith("false as displayed: 10 = 3;")


def test_the_strict_setting_refuses_an_unchecked_relation_until_it_is_marked(convert, faults):
    text = r"$\mathrm{E}[X + Y] = \mathrm{E}[X] + \mathrm{E}[Y]$"
    assert convert(text).endswith("It left 1 relation unchecked.</p>")
    [(_, message)] = faults(text, strict=True)
    assert message.startswith("not checked: ")
    markup = convert(text[:-1] + r" \unchecked{it's <of> random variables}$", strict=True)
    assert 'data-unchecked="it&#x27;s &lt;of&gt; random variables"' in markup
    assert markup.endswith("It left 1 relation unchecked.</p>")
    assert "unchecked{it's <of> random variables}" in convert.record.pins[0]


def test_a_mark_excuses_false_algebra_but_not_false_arithmetic(faults):
    assert faults(r"\let{u=Real} $(u + 1)^2 = u^2 + 1 \unchecked{a common slip}$") == []
    [(_, message)] = faults(r"$\val{j} = \val{k} \unchecked{trust me}$")
    assert message.startswith("false as displayed")


def test_a_declaration_shows_nothing_and_is_pinned(convert):
    markup = convert("One\n\\let{x=j}\nparagraph.\n\n!!! note\n    \\let{y=k}\n\n    Boxed.")
    assert "<p>One\nparagraph.</p>" in markup
    assert "<p>Boxed.</p>\n</div>" in markup
    assert convert.record.pins == ["let: x=j", "let: y=k"]
