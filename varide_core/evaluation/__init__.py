"""Scores, agreement and simulated review."""
