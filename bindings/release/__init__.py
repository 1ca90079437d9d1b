"""Builds and packs what a release hands out. `python3 -m bindings.release` writes all of it."""
