"""The pruning tables: how they are filled, when they are built, and how searches read them."""
