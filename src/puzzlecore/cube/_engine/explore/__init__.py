"""Explore the states that some moves reach: breadth first, or by random walks."""
