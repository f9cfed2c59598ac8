"""The verifier of cubes. It shares no logic with the code that turns them."""
