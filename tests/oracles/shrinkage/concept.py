from tests.oracles import concept
from tests.oracles.shrinkage.brute_force import compute_weights, find_minimizer, read_design


def compute_expected(parameters, claimed):
    if parameters.get("question") not in ("trend", "contour", "contact"):
        return concept.compute_expected(parameters, claimed)
    if parameters["question"] == "trend":
        by_lambda = {
            "training error": "rises",
            "test error": "u",
            "squared bias": "rises",
            "variance": "falls",
        }
        by_budget = {
            "training error": "falls",
            "test error": "u",
            "squared bias": "falls",
            "variance": "rises",
        }
        expected = (by_lambda if parameters["against"] == "lambda" else by_budget).get(
            parameters["quantity"], "flat"
        )
    elif parameters["question"] == "contour":
        expected = {(True, False): "diamond", (False, True): "circle", (True, True): "rounded"}[
            tuple(map(bool, compute_weights(parameters)))
        ]
    else:
        expected = ("lasso" if compute_weights(parameters)[0] else "ridge") + (
            "" if all(find_minimizer(*read_design(parameters))) else ", zero"
        )
    return {"choice": "ABCDE"[parameters["order"].index(expected)]}
