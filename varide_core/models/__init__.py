"""The models that score candidates, and the queue that their scores make."""
