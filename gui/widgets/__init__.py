"""Buttons, sliders and fields that any part of the window may use."""
