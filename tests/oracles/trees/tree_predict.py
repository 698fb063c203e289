import numpy as np


def list_leaf_paths(parameters):
    """The binary digits of each leaf's number, whose lexical order is from left to right."""
    nodes = set(map(int, parameters["nodes"]))
    return sorted(f"{c:b}" for node in nodes for c in (2 * node, 2 * node + 1) if c not in nodes)


def find_leaf_path(parameters, case):
    """Tests every leaf's conditions, without descending the tree."""

    def is_on_branch(prefix, digit):
        index = parameters["nodes"].index(int(prefix, 2))
        value = case[int(parameters["split_variables"][index]) - 1]
        cut_point = parameters["cut_points"][index]
        assert value != cut_point
        is_reversed = "relations" in parameters and parameters["relations"][index] == "ge"
        return (value >= cut_point if is_reversed else value < cut_point) == (digit == "0")

    (path,) = [
        path
        for path in list_leaf_paths(parameters)
        if all(is_on_branch(path[:depth], path[depth]) for depth in range(1, len(path)))
    ]
    return path


def compute_expected(parameters, claimed):
    if "regions" in parameters:
        return {"order": parameters["regions"]}
    paths, path = list_leaf_paths(parameters), find_leaf_path(parameters, parameters["case"])
    if "y" in parameters:
        members = [
            i for i, x in enumerate(parameters["x"]) if find_leaf_path(parameters, x) == path
        ]
        mean = sum(parameters["y"][i] for i in members) / len(members)
        return {"members": {i + 1 for i in members}, "prediction": mean}
    values = dict(zip(paths, parameters["leaf_values"], strict=True))
    if "leaf_sizes" in parameters:
        sizes = dict(zip(paths, parameters["leaf_sizes"], strict=True))
        # The key comes from two printed means, each rounded by at most 0.0005.
        error_bound = 0.001 * sum(sizes.values()) / sizes[path]
        assert abs(claimed["prediction"] - values[path]) <= error_bound
        return {"node": str(int(path, 2)), "prediction": claimed["prediction"]}
    if parameters.get("log_scale"):
        values = {leaf: float(np.exp(float(value))) for leaf, value in values.items()}
    if "other_case" not in parameters:
        return {"leaf": str(paths.index(path) + 1), "prediction": values[path]}
    first, second = values[path], values[find_leaf_path(parameters, parameters["other_case"])]
    return {"prediction_1": first, "prediction_2": second, "difference": first - second}
