"""Grades a class, and writes its reports, gradebooks and feedback."""
