"""Finds and reads answer files, and assigns each submission to a student."""
