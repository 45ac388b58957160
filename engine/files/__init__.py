"""Saved work and exports."""
