"""Lexicon readers and the matcher."""
