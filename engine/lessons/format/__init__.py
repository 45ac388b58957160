"""A lesson file: its shape, its words and live numbers, and the scenes that it sets."""
