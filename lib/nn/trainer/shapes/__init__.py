"""Makes endless characters to learn from: real ones reshaped, dressed and posed, and wholly generated ones."""
