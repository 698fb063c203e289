"""The ways to divide a total among classes, as a pool of possible answers."""

from itertools import combinations_with_replacement
from math import comb

from srmdrill.core.response_types import Value
from srmdrill.numeric.scalars import ONE, Rational

_MAX_VECTOR_COUNT = 2000


def list_count_vectors(total: int, class_count: int, scale: Rational = ONE) -> list[Value]:
    """Each vector of counts that add up to `total`, times `scale`. Empty if there are too many."""
    if comb(total + class_count - 1, total) > _MAX_VECTOR_COUNT:
        return []
    classes = range(class_count)
    return [
        tuple([scale * members.count(index) for index in classes])
        for members in combinations_with_replacement(classes, total)
    ]
