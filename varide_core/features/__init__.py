"""The ABS/REL profile and further evidence."""
