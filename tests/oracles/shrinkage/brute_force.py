"""Penalized least squares by enumerating sign patterns."""

from fractions import Fraction
from itertools import product


def compute_dot(left, right):
    return sum((a * b for a, b in zip(left, right, strict=True)), Fraction(0))


def compute_sign(value):
    return (value > 0) - (value < 0)


def solve_by_elimination(matrix, target):
    rows = [[*row, entry] for row, entry in zip(matrix, target, strict=True)]
    for j in range(len(rows)):
        pivot = next((i for i in range(j, len(rows)) if rows[i][j]), None)
        if pivot is None:
            return None
        rows[j], rows[pivot] = rows[pivot], rows[j]
        rows[j] = [Fraction(entry) / rows[j][j] for entry in rows[j]]
        for i in set(range(len(rows))) - {j}:
            rows[i] = [a - rows[i][j] * b for a, b in zip(rows[i], rows[j], strict=True)]
    return [row[-1] for row in rows]


def compute_objective(gram, z, t, r, beta):
    quadratic = compute_dot(beta, [compute_dot(row, beta) for row in gram]) / 2 - compute_dot(
        z, beta
    )
    return quadratic + t * sum(map(abs, beta)) + r * compute_dot(beta, beta) / 2


def find_minimizer(gram, z, t, r, free=None):
    """The best of every sign pattern's stationary point, by the objective itself."""
    free = range(len(z)) if free is None else free
    points = []
    for signs in product((0, 1, -1), repeat=len(free)):
        active = {j: s for j, s in zip(free, signs, strict=True) if s}
        matrix = [[gram[j][k] + r * (j == k) for k in active] for j in active]
        if (
            solved := solve_by_elimination(matrix, [z[j] - t * s for j, s in active.items()])
        ) is not None:
            values = dict(zip(active, solved, strict=True))
            points.append([values.get(j, Fraction(0)) for j in range(len(z))])
    return min(points, key=lambda beta: compute_objective(gram, z, t, r, beta))


def find_kkt_failures(gram, z, t, r, beta):
    residuals = [z[j] - compute_dot(gram[j], beta) for j in range(len(z))]
    pairs = enumerate(zip(residuals, beta, strict=True))
    return {j + 1 for j, (c, b) in pairs if (c != t * compute_sign(b) + r * b if b else abs(c) > t)}


def compute_weights(parameters):
    if parameters.get("convention", "mean") == "mean":
        return parameters["lambda"] * parameters["alpha"], parameters["lambda"] * (
            1 - parameters["alpha"]
        )
    if parameters["convention"] == "sum":
        return parameters["lambda1"] / 2, parameters["lambda2"]
    return (
        (parameters["lambda"] / 2, Fraction(0))
        if parameters["penalty"] == "lasso"
        else (Fraction(0), parameters["lambda"])
    )


def read_design(parameters):
    size = len(parameters["z"])
    return (
        parameters.get("gram", [[Fraction(j == k) for k in range(size)] for j in range(size)]),
        parameters["z"],
        *compute_weights(parameters),
    )


def compute_products(x, y, scale, intercept):
    def center_column(column):
        return [value - intercept * sum(column) / len(column) for value in column]

    columns = [center_column(column) for column in zip(*x, strict=True)]
    return [[scale * compute_dot(a, b) for b in columns] for a in columns], [
        scale * compute_dot(a, center_column(y)) for a in columns
    ]


def compute_basic_parts(parameters):
    gram, _, t, r = read_design(parameters)
    denominators = [row[j] + r for j, row in enumerate(gram)]
    plain = find_minimizer(*read_design(parameters))
    factor = 1 + r if parameters.get("rescale") or parameters.get("to") == "rescaled" else 1
    return {
        "threshold": t,
        "denominator": denominators if len(set(denominators)) > 1 else denominators[0],
        "zeros": {j + 1 for j, b in enumerate(plain) if not b},
        "plain": plain,
        "beta": [factor * b for b in plain],
    }
