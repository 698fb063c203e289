"""Concept questions on time series."""

from srmdrill.topics.shared.concept_kind import build_concept_kind

KIND = build_concept_kind("time-series", "Frees 7 to 9")
