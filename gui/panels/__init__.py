"""The views of a session. None imports another."""
