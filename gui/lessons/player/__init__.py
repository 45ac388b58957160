"""The guide that runs a lesson, and its card."""
