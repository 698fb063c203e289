"""Verdicts, follow-through, scores and feedback."""
