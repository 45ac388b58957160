"""How panels and controls are put together."""
