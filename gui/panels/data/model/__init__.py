"""The model as the data plot draws it."""
