"""Practice sessions, scheduling, the mock exam and progress statistics."""
