"""Concept questions on generalized linear models."""

from srmdrill.topics.shared.concept_kind import build_concept_kind

KIND = build_concept_kind("glm", "Frees 11 to 13")
