"""The table of points, and the working beneath it."""
