from itertools import combinations

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from tests.oracles.unsupervised.linkage import REDUCTIONS


def read_drawing(parameters):
    """Two leaves fuse at the greatest height between them, which determines the tree."""
    leaves, heights = parameters["leaves"], parameters["heights"]
    spans = [sorted(map(leaves.index, pair)) for pair in combinations(sorted(leaves), 2)]
    tree = hierarchy.linkage([float(max(heights[start:end])) for start, end in spans])
    if "cut_height" in parameters:
        labels = hierarchy.fcluster(tree, float(parameters["cut_height"]), "distance")
        return {"cluster_count": int(labels.max()), "clusters": list(labels)}
    first, second = map(sorted(leaves).index, parameters["pair"])
    height = squareform(hierarchy.cophenet(tree))[first, second]
    labels = hierarchy.fcluster(tree, height, "distance")
    return {"size": int((labels == labels[first]).sum()), "height": height}


def compute_expected(parameters, claimed):
    if "leaves" in parameters:
        return read_drawing(parameters)
    if "points" in parameters:
        distances = squareform(pdist(np.array(parameters["points"], float)))
    else:
        distances = np.array(parameters["distances"], float)
    tree = hierarchy.linkage(squareform(distances), parameters["linkage"])
    fused = tree[0, :2].astype(int)
    updated = REDUCTIONS[parameters["linkage"]](distances[fused], axis=0)
    labels = hierarchy.fcluster(tree, int(parameters.get("cluster_count", 1)), "maxclust")
    return {
        "updated": list(np.delete(updated, fused)),
        "heights": list(tree[:, 2]),
        "clusters": list(labels),
    }
