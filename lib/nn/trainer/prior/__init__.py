"""The pose prior of the body solver. docs/prior.md describes the method."""
