"""Buttons, sliders and read-outs."""
