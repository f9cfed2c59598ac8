"""What a sprite strip is saved with: a picture for each symbol, and a page."""
