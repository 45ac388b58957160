"""Colours, sizes, icons and language."""
