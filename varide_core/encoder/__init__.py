"""A frozen pretrained encoder: its weights, its word vectors and their cache."""
