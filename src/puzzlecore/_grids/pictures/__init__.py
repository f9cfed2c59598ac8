"""Pictures of tiles of any shape.

A family gives each cell a *code*, and says in a `Style` what each code shows and how it is
coloured. `of_tiling` or `of_labels` makes a `Scene` of a window, and the `as_` modules paint it.
`recolouring` makes styles of a user's colours. An `Overview` stands in for a scene whose tiles
would be too small to see.
"""
