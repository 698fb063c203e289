import numpy as np
from scipy.cluster.vq import vq
from scipy.spatial.distance import cdist

from tests.oracles.unsupervised.k_means import compute_centroids


def list_variations(distances, labels):
    """From the definition, as a sum over ordered pairs."""
    masks = [labels == label for label in np.unique(labels)]
    return [(distances[np.ix_(mask, mask)] ** 2).sum() / mask.sum() for mask in masks]


def compute_expected(parameters, claimed):
    if "totss" in parameters:
        within_ss = parameters["totss"] - parameters["betweenss"]
        # Two points whose squared distances to their midpoint add up to within_ss.
        points = np.array([[-1], [1]]) * np.sqrt(float(within_ss) / 2)
        (variation,) = list_variations(cdist(points, points), np.ones(2))
        return {"within_ss": within_ss, "variation": variation}
    labels = np.array(parameters["labels"], int)
    if "points" in parameters:
        points = np.array(parameters["points"], float)
        distances = cdist(points, points)
    else:
        distances = np.array(parameters["distances"], float)
    variations = list_variations(distances, labels)
    expected = {f"variation_{k}": variation for k, variation in enumerate(variations, 1)}
    expected["variation"] = sum(variations)
    if "find" in parameters:
        new_labels, _ = vq(points, compute_centroids(points, labels))
        expected["new_variation"] = sum(list_variations(distances, new_labels))
        expected["reduction"] = expected["variation"] - expected["new_variation"]
    return expected
