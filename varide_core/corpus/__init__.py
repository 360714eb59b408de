"""Sentences, words and MWEs; the readers and the writer."""
