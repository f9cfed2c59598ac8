"""Solve the centres of a huge cube all together, by a sorting network. Begin with sorting.py."""
