from itertools import product

from tests.oracles.trees.tree_predict import list_leaf_paths


def compute_expected(parameters, claimed):
    if "rss" in parameters:
        pairs = zip(parameters["rss"], parameters["leaf_counts"], strict=True)
        costs = [sum([parameters["alpha"]] * int(count), rss) for rss, count in pairs]
        return {"costs": costs, "best_subtree": str(costs.index(min(costs)) + 1)}
    internal = [f"{int(node):b}" for node in parameters["nodes"]]
    leaves = list_leaf_paths(parameters)
    rss = dict(zip(internal + leaves, parameters["node_rss"] + parameters["leaf_rss"], strict=True))

    def list_subtrees(path):
        if path in leaves:
            return [[path]]
        pairs = product(list_subtrees(f"{path}0"), list_subtrees(f"{path}1"))
        return [[path], *(left + right for left, right in pairs)]

    def compute_crossing(subtree):
        """The penalty at which `subtree` costs the same as the full tree."""
        increase = sum(map(rss.get, subtree)) - sum(map(rss.get, leaves))
        return increase / (len(leaves) - len(subtree))

    collapsed = [
        [node, *(leaf for leaf in leaves if not leaf.startswith(node))] for node in internal
    ]
    return {
        "thresholds": list(map(compute_crossing, collapsed)),
        "alpha": min(compute_crossing(s) for s in list_subtrees("1") if s != leaves),
    }
