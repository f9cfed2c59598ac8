"""How boards are coloured and painted."""
