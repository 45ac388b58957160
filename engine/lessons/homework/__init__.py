"""Hand-ins, and marking them."""
