"""From a file or a paste to a Table."""
