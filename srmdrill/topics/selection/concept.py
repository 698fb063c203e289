"""Concept questions on model selection and dimension reduction."""

from srmdrill.topics.shared.concept_kind import build_concept_kind

KIND = build_concept_kind("selection", "ISLR 6.1, 6.3 and 6.4; Frees 5.2")
