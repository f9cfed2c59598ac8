"""The kernels that move stickers, and the code that plans their work."""
