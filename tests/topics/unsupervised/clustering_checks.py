"""Checks of the facts about K-means and hierarchical clustering."""

from itertools import permutations, product

import numpy as np
from scipy.cluster.hierarchy import cut_tree, dendrogram, is_monotonic, linkage
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import cdist, correlation, pdist

from tests.topics.fact_support import FactChecks

CHECKS = FactChecks()
LINKAGES = ("single", "complete", "average")
EVEN_POINTS = np.arange(6.0)[:, None]


def run_k_means(points, centroids, iteration_count=30):
    """Returns the final centroids and labels."""
    return kmeans2(points, centroids, iteration_count, minit="matrix")


def compute_variation(points, labels):
    clusters = [points[labels == label] for label in np.unique(labels)]
    return 2 * sum(np.sum((cluster - cluster.mean(axis=0)) ** 2) for cluster in clusters)


def find_best_labels(points, cluster_count):
    """Searches all assignments that put the first point in cluster 0."""
    assignments = product([0], *[range(cluster_count)] * (len(points) - 1))
    return min(map(np.array, assignments), key=lambda labels: compute_variation(points, labels))


def cut_dendrogram(points, cluster_count, method="complete"):
    return cut_tree(linkage(points, method), cluster_count).ravel()


def is_refinement(fine_labels, coarse_labels):
    """Returns whether each cluster of `fine_labels` lies in one cluster of `coarse_labels`."""
    return len(set(zip(fine_labels, coarse_labels, strict=True))) == len(set(fine_labels))


@CHECKS.register_check("k-means-local-optimum")
def check_local_optimum(rng):
    points = np.array([[0.0, 0], [0, 1], [4, 0], [4, 1]])
    first, second = (run_k_means(points, points[start])[1] for start in ([0, 1], [0, 2]))
    return not is_refinement(first, second), is_refinement(first, second)


@CHECKS.register_check("k-means-objective-falls")
def check_objective_falls(rng):
    points = rng.normal(size=(100, 2))
    labelings = [run_k_means(points, points[:4], count)[1] for count in range(1, 12)]
    changes = np.diff([compute_variation(points, labels) for labels in labelings])
    return changes.max() <= 0 and changes.min() < 0, changes.max() > 0


@CHECKS.register_check("k-means-variation-and-count")
def check_variation_and_count(rng):
    points = np.array([[0.0], [1], [2], [20], [21]])
    changes = np.diff([compute_variation(points, find_best_labels(points, k)) for k in range(1, 5)])
    return changes.max() <= 0, changes[1] > 0


@CHECKS.register_check("k-means-centroid")
def check_centroid(rng):
    points = rng.normal(size=(20, 2))
    centroids, labels = run_k_means(points, points[:2])
    is_mean = np.allclose(centroids[0], points[labels == 0].mean(axis=0))
    return is_mean, cdist(centroids[:1], points).min() < 1e-9


@CHECKS.register_check("k-means-partition")
def check_outlier_assignment(rng):
    points = np.vstack([rng.normal(0, 1, (50, 1)), rng.normal(50, 1, (50, 1)), [[100]]])
    _, labels = run_k_means(points, points[[0, 50]])
    return labels[-1] == labels[50], labels[-1] not in labels[:-1]


@CHECKS.register_check("k-means-not-nested")
def check_k_means_nesting(rng):
    is_nested = is_refinement(find_best_labels(EVEN_POINTS, 3), find_best_labels(EVEN_POINTS, 2))
    return not is_nested, is_nested


@CHECKS.register_check("k-means-variation-identity")
def check_variation_identity(rng):
    points = rng.normal(size=(7, 3))
    pairwise_total = cdist(points, points, "sqeuclidean").sum() / len(points)
    return np.isclose(pairwise_total / np.sum((points - points.mean(axis=0)) ** 2), [2, 1])


@CHECKS.register_check("complete-linkage-largest")
def check_complete_linkage(rng):
    points = rng.normal(size=(8, 2))
    labels = cut_dendrogram(points, 2)
    distances = cdist(points[labels == 0], points[labels == 1])
    return np.isclose(linkage(points, "complete")[-1, 2], [distances.max(), distances.sum()])


@CHECKS.register_check("single-linkage-chains")
def check_chaining(rng):
    samples = rng.normal(size=(10, 40, 2))
    # A merge that takes in one observation has an index below the row count.
    single_count, complete_count = (
        sum(np.sum((linkage(points, method)[:, :2] < 40).sum(axis=1) == 1) for points in samples)
        for method in ("single", "complete")
    )
    single_size, complete_size = (
        sum(np.bincount(cut_dendrogram(points, 3, method)).max() for points in samples)
        for method in ("single", "complete")
    )
    return single_count > complete_count, single_size < complete_size


@CHECKS.register_check("centroid-inversion")
def check_inversions(rng):
    samples = rng.normal(size=(30, 10, 3))
    return [
        not all(is_monotonic(linkage(points, method)) for points in samples)
        for method in ("centroid", "average")
    ]


@CHECKS.register_check("dendrogram-height-similarity")
def check_leaf_adjacency(rng):
    points = np.array([[0.0], [1], [100], [102]])
    merges = linkage(points, "complete")
    leaves = dendrogram(merges, no_plot=True)["leaves"]
    gaps = abs(np.diff(points[leaves, 0]))
    return merges[0, 2] == pdist(points).min(), gaps.max() < 50


@CHECKS.register_check("dendrogram-cuts-nested")
def check_nested_cuts(rng):
    points = rng.normal(size=(20, 2))
    five, three = cut_dendrogram(points, 5), cut_dendrogram(points, 3)
    return is_refinement(five, three), is_refinement(three, five)


@CHECKS.register_check("first-merge-same")
def check_first_merge(rng):
    samples = rng.normal(size=(20, 8, 2))
    counts = [len({tuple(linkage(points, m)[0]) for m in LINKAGES}) for points in samples]
    return max(counts) == 1, max(counts) > 1


@CHECKS.register_check("average-not-centroid")
def check_average_and_centroid(rng):
    points = np.array([[0.0, 0], [0, 2], [5, 0], [5, 2.1]])
    average, centroid = (linkage(points, method)[-1, 2] for method in ("average", "centroid"))
    return average > centroid + 0.1, np.isclose(average, centroid)


@CHECKS.register_check("dendrogram-orderings")
def check_leaf_orderings(rng):
    cuts = cut_tree(linkage(rng.normal(size=(5, 2)), "complete"))
    # An ordering can be drawn if every cluster of every cut is contiguous in it.
    boundary_counts = [len(set(labels)) - 1 for labels in cuts.T]
    ordering_count = sum(
        np.array_equal(np.count_nonzero(np.diff(cuts[list(order)], axis=0), 0), boundary_counts)
        for order in permutations(range(5))
    )
    return ordering_count == 16, ordering_count == 120


@CHECKS.register_check("hierarchical-deterministic")
def check_row_order(rng):
    points = rng.normal(size=(15, 2))
    heights = [linkage(rng.permutation(points), "average")[:, 2] for _ in range(10)]
    return np.allclose(heights, heights[0]), not np.allclose(heights, heights[0])


@CHECKS.register_check("clustering-scale")
def check_standardization(rng):
    points = rng.normal(size=(8, 2)) * [1000, 1]
    k_means_changes, hierarchical_changes = (
        not is_refinement(find_labels(points, 2), find_labels(points / points.std(axis=0), 2))
        for find_labels in (find_best_labels, cut_dendrogram)
    )
    return k_means_changes and hierarchical_changes, not hierarchical_changes


@CHECKS.register_check("correlation-distance")
def check_correlation_distance(rng):
    purchases = rng.uniform(size=6)
    distance = correlation(purchases, 10 * purchases)
    return distance < 1e-9, distance > 1e-9


@CHECKS.register_check("clusters-from-noise")
def check_noise_clusters(rng):
    points = rng.uniform(size=(60, 2))
    k_means_count = len(set(run_k_means(points, points[:3])[1]))
    return k_means_count == len(set(cut_dendrogram(points, 3))) == 3, k_means_count < 3


@CHECKS.register_check("clustering-not-robust")
def check_removed_observations(rng):
    is_stable = all(
        is_refinement(cut_dendrogram(points, 3)[4:], cut_dendrogram(points[4:], 3))
        for points in rng.normal(size=(5, 40, 2))
    )
    return not is_stable, is_stable


@CHECKS.register_check("hierarchical-not-optimal")
def check_greedy_merges(rng):
    points = np.array([[0.0], [1.1], [2.1], [3.3]])
    cut_variation = compute_variation(points, cut_dendrogram(points, 2))
    k_means_variation = compute_variation(points, run_k_means(points, points[[0, 3]])[1])
    return cut_variation > k_means_variation, cut_variation <= k_means_variation
