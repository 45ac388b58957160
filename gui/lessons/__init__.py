"""Lessons in the window: the guide that runs one, its panel and its menu."""
