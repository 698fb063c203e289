import numpy as np
from sklearn.tree import DecisionTreeRegressor


def fit_stump(x, y):
    """Returns the cut point, the two leaf means and the residual sum of squares."""
    x, y = np.array(x, dtype=float)[:, None], np.array(y, dtype=float)
    model = DecisionTreeRegressor(max_depth=1).fit(x, y)
    rss = ((y - model.predict(x)) ** 2).sum()
    return model.tree_.threshold[0], list(model.tree_.value[1:, 0, 0]), rss


def compute_expected(parameters, claimed):
    x, y = parameters["x"], parameters["y"]
    if "cut_points" not in parameters:
        cut_point, _, rss = fit_stump(x, y)
        return {"split_point": cut_point, "rss": rss}
    splits = zip(parameters["split_variables"], parameters["cut_points"], strict=True)
    values = [fit_stump([row[int(j) - 1] >= cut for row in x], y)[2] for j, cut in splits]
    return {"rss_values": values, "best_split": str(np.argmin(values) + 1)}
