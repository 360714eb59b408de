"""The sources that propose candidates."""
