import numpy as np
from scipy.optimize import brentq
from scipy.stats import entropy


def compute_impurities(counts):
    """By measure: the impurity of each node, and their weighted mean."""
    counts = np.array(counts, dtype=float)
    sizes = counts.sum(axis=1)
    values = {
        "error_rate": 1 - counts.max(axis=1) / sizes,
        "gini": 1 - (counts**2).sum(axis=1) / sizes**2,
        "entropy": entropy(counts, axis=1),
    }
    return {name: (list(v), np.average(v, weights=sizes)) for name, v in values.items()}


def compute_expected(parameters, claimed):
    if "gini" in parameters:
        p = brentq(lambda p: 1 - p**2 - (1 - p) ** 2 - float(parameters["gini"]), 0.5, 1)
        return {"proportion": p, "error_rate": 1 - p, "entropy": entropy([p, 1 - p])}
    if "counts" in parameters:
        results = compute_impurities(parameters["counts"])
        expected = {name: mean for name, (_, mean) in results.items()}
        return expected | {"node_impurities": results[parameters.get("find", "gini")][0]}
    parent, measure = parameters["parent"], parameters["measure"]
    values = [
        compute_impurities([left, np.subtract(parent, left)])[measure][1]
        for left in parameters.get("left_counts") or [parameters["left"]]
    ]
    parent_impurity = compute_impurities([parent])[measure][1]
    return {
        "impurities": values,
        "best_split": str(np.argmin(values) + 1),
        "parent_impurity": parent_impurity,
        measure: values[0],
        "decrease": parent_impurity - values[0],
    }
