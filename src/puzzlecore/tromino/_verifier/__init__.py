"""The verifier of boards. It shares no logic with the code that makes them."""
