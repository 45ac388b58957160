"""A short NumPy script that reproduces a run, in the lecture's own notation."""
