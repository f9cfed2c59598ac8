"""Check a board against the definition. This shares no logic with the searches."""
