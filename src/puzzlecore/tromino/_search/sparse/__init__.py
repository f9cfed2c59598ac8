"""Tile a huge rectangle with scattered holes, searching only round the holes."""
