"""Concept questions on linear regression."""

from srmdrill.topics.shared.concept_kind import build_concept_kind

KIND = build_concept_kind("regression", "Frees 2, 3, 5 and 6; ISLR 3")
