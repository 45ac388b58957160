"""Making a lesson from scenes."""
