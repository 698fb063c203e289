"""Concept questions on decision trees, bagging, random forests and boosting."""

from srmdrill.topics.shared.concept_kind import build_concept_kind

KIND = build_concept_kind("trees", "ISLR 8")
