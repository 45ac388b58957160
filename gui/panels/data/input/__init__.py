"""Editing the points and the boundary, with the mouse and the keys."""
