"""Tagging any amount of text: in shards, on one core, several, or a cluster."""
