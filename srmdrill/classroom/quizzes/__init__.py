"""Quizzes for Moodle and Canvas, with a pool of variants for each question."""
