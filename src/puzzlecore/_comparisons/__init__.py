"""The cases of `compare`. A family has ``MAKERS`` of seeded ones, and a ``LARGE`` one to time."""
