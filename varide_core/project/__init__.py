"""The SQLite store, the decision log, retraining and export."""
