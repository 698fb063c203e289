"""The kind registry, problem sampling and distractors."""
