"""The network that shapes skin weights. docs/weights.md describes the method."""
