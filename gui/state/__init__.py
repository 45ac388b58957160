"""The state that the window shows. Panels read it and send it commands."""
