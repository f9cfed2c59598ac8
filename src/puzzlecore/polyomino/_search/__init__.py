"""The searches. `finding`, `covering` and `counting` each pick among the engines."""
