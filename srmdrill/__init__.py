"""Elastic net, lasso and ridge exercises with exact answers."""

__version__ = "2.0.1"
