"""Cover as many cells as can be, and prove that no tiles cover more."""
