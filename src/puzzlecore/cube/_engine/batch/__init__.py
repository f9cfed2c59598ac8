"""Apply tables to many small cubes at once, with vector shuffles."""
