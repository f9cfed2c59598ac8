"""From the text of an algorithm to a tree of moves, and back."""
