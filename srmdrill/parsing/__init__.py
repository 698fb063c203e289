"""Converts a typed response to an exact value."""
