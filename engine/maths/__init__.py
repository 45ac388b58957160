"""The lecture, in NumPy."""
