"""Readers that turn other formats into `.cupt` text."""
