"""Concept questions on the basics of statistical learning."""

from srmdrill.topics.shared.concept_kind import build_concept_kind

KIND = build_concept_kind("learning", "ISLR 2 and 5.1")
