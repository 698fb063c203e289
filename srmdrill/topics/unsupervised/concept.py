"""Concept questions on principal components and clustering."""

from srmdrill.topics.shared.concept_kind import build_concept_kind

KIND = build_concept_kind("unsupervised", "ISLR 12")
