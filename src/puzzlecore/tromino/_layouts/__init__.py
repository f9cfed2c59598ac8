"""The boards that a formula tiles, and the kernels that write any window of them."""
