"""Trains every network that the library has. docs/networks.md says how to run it."""
