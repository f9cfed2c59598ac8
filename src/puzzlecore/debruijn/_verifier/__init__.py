"""The verifier of sequences. It shares no logic with the code that makes them."""
