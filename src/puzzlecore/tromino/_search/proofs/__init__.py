"""Show that a region has no tiling, by an obstacle that a person can check."""
