"""Zarr 3 stores that say what they hold, and can be resumed. docs/storage.md gives the format."""
