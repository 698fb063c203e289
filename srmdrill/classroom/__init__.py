"""Rosters, worksheet export, submissions and gradebooks."""
