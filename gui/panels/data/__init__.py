"""The data plot: the points, the model over them, and editing both."""
