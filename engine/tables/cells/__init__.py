"""What a cell means: nothing, a number, or a class."""
