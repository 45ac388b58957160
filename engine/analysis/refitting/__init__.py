"""Many fits to parts of the points: cross-validation and the bootstrap."""
