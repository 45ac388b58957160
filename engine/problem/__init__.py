"""What is to be learnt: points and settings, as immutable values."""
