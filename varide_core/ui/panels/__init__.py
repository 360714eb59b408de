"""Self-contained parts of pages."""
