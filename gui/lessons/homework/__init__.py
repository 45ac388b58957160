"""Handing in, and marking."""
