import numpy as np
from sklearn.ensemble import GradientBoostingRegressor


def compute_expected(parameters, claimed):
    if "residual" in parameters:
        residual = parameters["response"]
        for output in parameters["outputs"]:
            residual -= claimed["shrinkage"] * output
        assert residual == parameters["residual"]
        return {"fitted": parameters["response"] - residual, "shrinkage": claimed["shrinkage"]}
    shrinkage = float(parameters["shrinkage"])
    if "leaf_values" in parameters:
        keys = "split_variables", "cut_points", "leaf_values"
        outputs = [
            left if parameters["case"][int(j) - 1] < cut else right
            for j, cut, (left, right) in zip(*map(parameters.get, keys), strict=True)
        ]
        return {"outputs": outputs, "prediction": shrinkage * float(sum(outputs))}
    y = np.array(parameters["y"], dtype=float)
    if "tree_predictions" in parameters:
        fitted = shrinkage * np.array(parameters["tree_predictions"], dtype=float).sum(axis=0)
        return {"fitted": list(fitted), "residuals": list(y - fitted)}
    x = np.array(parameters["x"], dtype=float)[:, None]
    model = GradientBoostingRegressor(
        init="zero", learning_rate=shrinkage, n_estimators=2, max_depth=1
    ).fit(x, y)
    trees = [estimator.tree_ for (estimator,) in model.estimators_]
    # Sampled cut points are the least-squares ones.
    cut_points = [tree.threshold[0] for tree in trees]
    assert parameters.get("cut_points", cut_points) == cut_points
    return {
        "residuals": list(y - next(model.staged_predict(x))),
        "leaf_values": list(trees[1].value[1:, 0, 0]),
        "prediction": model.predict([[float(parameters["x_new"])]])[0],
    }
