"""Models and costs of any size, cut down to what a plot can show."""
