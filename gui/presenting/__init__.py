"""Directing a room's attention."""
