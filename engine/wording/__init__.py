"""Numbers, equations and settings as people read them."""
