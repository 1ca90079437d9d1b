"""Reads the public headers, and writes the raw declarations that the Python and C# bindings are built on."""
