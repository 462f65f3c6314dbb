"""From a problem to certified coefficients."""

from dataclasses import dataclass

import numpy as np

from shrinkage.maths import certificate, inputs
from shrinkage.maths.certificate import Certificate, NotCertifiedError
from shrinkage.maths.design import Design
from shrinkage.maths.display import Progress, silent
from shrinkage.maths.families import GAUSSIAN
from shrinkage.maths.linalg import Array
from shrinkage.maths.problem import Problem
from shrinkage.maths.solutions import face
from shrinkage.maths.solvers import dispatch
from shrinkage.maths.solvers.dispatch import Structure


@dataclass(frozen=True, eq=False)
class Solved:
    """The smallest solution at each λ, on the original scale, and what lies behind it."""

    intercepts: Array
    coefs: Array
    certificate: Certificate
    design: Design
    structure: Structure


def solve(problem: Problem, design: Design, lams: Array, report: Progress = silent) -> Solved:
    """Solve at decreasing `lams`, which are all positive or else one zero, or raise."""
    # Columns that match only to within their noise are first taken for copies. If λ is so small
    # that the difference shows, the answer is the one for the numbers exactly as given.
    cause = None
    for at_face_value in [False] if problem.exact else [False, True]:
        attempt = design.at_face_value() if at_face_value else design
        try:
            with np.errstate(all="ignore"):
                coefs, structure = dispatch.solve(attempt, lams, report)
                face.move_to_smallest(attempt, structure, coefs)
                intercepts, coefs = attempt.original_units(coefs)
                checked = certificate.check(problem, lams, intercepts, coefs)
        except (ArithmeticError, np.linalg.LinAlgError) as error:
            cause = error
            continue
        if checked.optimal.all():
            return Solved(intercepts, coefs, checked, attempt, structure)
    raise refusal(problem, design, lams) from cause


def refusal(problem: Problem, design: Design, lams: Array) -> NotCertifiedError:
    """The error for a fit that floats could not settle, with only the advice that applies."""
    size = design.loss.size[design.loss.size > 0]
    advice = ["a larger lam", "dropping columns that nearly repeat others"]
    if lams[0] > 0 and not problem.standardize and size.max() > 100 * size.min():
        advice.insert(0, "standardize=True")
    gaussian_as_given = problem.family == GAUSSIAN and not problem.standardize
    if gaussian_as_given and not problem.exact and inputs.suits_exact(problem.X.shape):
        advice.append("sh.fit with exact=True")
    low, high = float(lams[-1]), float(lams[0])
    where = f"lam={low:g}" if len(lams) == 1 else f"every lam from {high:g} down to {low:g}"
    return NotCertifiedError(
        f"floats could not meet the optimality conditions at {where}. Try {', or '.join(advice)}."
    )
