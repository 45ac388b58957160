"""From the app's scenes to a lesson file."""
