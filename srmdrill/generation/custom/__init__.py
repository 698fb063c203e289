"""Tutors' own questions."""
