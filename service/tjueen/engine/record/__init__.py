"""A round as it was written down, what it leaves unknown, and what in it cannot have happened."""
