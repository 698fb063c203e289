"""Exact rationals, high-precision reals, linear algebra and statistical tables."""
