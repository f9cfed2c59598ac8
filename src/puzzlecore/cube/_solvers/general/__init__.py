"""The general engine: shortest paths to any goal, with any moves, in any metric.

`moves` lists the turns and their canonical sequences, and `labels` makes a cube into a vector of
bytes. `search` runs IDA* on those, through the kernel `traversal`, with a table from `pruning`.
`reachability` proves that a search would never end.
"""
