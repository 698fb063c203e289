from itertools import product

from tests.oracles.shrinkage.brute_force import compute_dot, compute_weights


def compute_expected(parameters, claimed):
    if "grid" in parameters:
        power = 1 if parameters["penalty"] == "lasso" else 2
        cells = [
            (parameters["grid"][i][j], [a, b])
            for (i, a), (j, b) in product(
                enumerate(parameters["beta1"]), enumerate(parameters["beta2"])
            )
            if abs(a) ** power + abs(b) ** power <= parameters["budget"]
        ]
        return {"feasible": len(cells), "beta": min(cells)[1]}
    t, r = compute_weights(parameters)
    # The stated objective is the common form times 2, or as it stands under `mean`.
    penalty_scale, rss_scale = (
        (1, 1 / (2 * parameters["n"])) if parameters["convention"] == "mean" else (2, 1)
    )
    penalties = [
        penalty_scale * (t * sum(map(abs, b)) + r * compute_dot(b, b) / 2)
        for b in parameters["fits"]
    ]
    totals = [
        rss_scale * rss + cost for rss, cost in zip(parameters["rss"], penalties, strict=True)
    ]
    return {
        "penalties": penalties,
        "objectives": totals,
        "best": "ABCDE"[totals.index(min(totals))],
    }
