import numpy as np
from scipy.cluster.vq import kmeans2, vq


def compute_centroids(points, labels):
    return np.array([points[labels == label].mean(axis=0) for label in np.unique(labels)])


def compute_expected(parameters, claimed):
    points = np.array(parameters["points"], float)
    if "centroids" in parameters:
        initial = np.array(parameters["centroids"], float)
        centroids, labels = kmeans2(points, initial, iter=1, minit="matrix")
        centroid = centroids[labels[int(parameters["observation"]) - 1]]
        return {"new_labels": list(labels + 1), "centroid": list(centroid)}
    centroids = compute_centroids(points, np.array(parameters["labels"], int))
    expected = {f"centroid_{k}": list(centroid) for k, centroid in enumerate(centroids, 1)}
    if "x_new" in parameters:
        return expected | {"distance": vq(np.array([parameters["x_new"]], float), centroids)[1][0]}
    if "find" in parameters:
        expected["final_labels"] = list(kmeans2(points, centroids, iter=20, minit="matrix")[1] + 1)
    return expected | {"new_labels": list(vq(points, centroids)[0] + 1)}
