"""Formulas and sampling functions that several kinds of this topic use."""
