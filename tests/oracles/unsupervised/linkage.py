from itertools import combinations

import numpy as np
from scipy.spatial.distance import cdist, euclidean

REDUCTIONS = {"complete": np.max, "single": np.min, "average": np.mean}


def compute_linkage(first, second, linkage):
    if linkage == "centroid":
        return float(euclidean(first.mean(axis=0), second.mean(axis=0)))
    return REDUCTIONS[linkage](cdist(first, second))


def compute_expected(parameters, claimed):
    match parameters:
        case {"size_a": size_a, "size_b": size_b, "distance_a": distance_a}:
            distances = [distance_a] * int(size_a) + [claimed["distance"]] * int(size_b)
            assert np.mean(distances) == parameters["fused_distance"]
            return {"total": sum(distances), "distance": distances[-1]}
        case {"distances": distances, "labels": labels, "linkage": linkage}:
            distances, labels = np.array(distances, float), np.array(labels, int)
            expected = {
                f"distance_{j}_{k}": REDUCTIONS[linkage](distances[labels == j][:, labels == k])
                for j, k in combinations(np.unique(labels), 2)
            }
            return expected | {"height": min(expected.values())}
    first, second = (np.array(parameters[key], float) for key in ("cluster_a", "cluster_b"))
    distance = compute_linkage(first, second, parameters["linkage"])
    other_distance = compute_linkage(first, second, parameters.get("other_linkage", "single"))
    return {
        "centroid_a": list(first.mean(axis=0)),
        "centroid_b": list(second.mean(axis=0)),
        "squared_distances": list(cdist(first, second, "sqeuclidean").flat),
        "distance": distance,
        "other_distance": other_distance,
        "difference": abs(distance - other_distance),
    }
