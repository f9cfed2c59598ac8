"""Turn one cube of any order in place, and work out the table of an algorithm."""
