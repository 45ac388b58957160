"""Lessons in the window: playing them, making them, and homework."""
