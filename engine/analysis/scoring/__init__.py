"""What a model says of points and of new cases, and how often it is right."""
