"""Writes worksheets, answer sheets and solutions to an output directory."""
