"""Formulas and sampling functions that several shrinkage kinds use."""
