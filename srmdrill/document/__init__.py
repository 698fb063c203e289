"""Immutable documents: prose, blocks and figure specifications."""
