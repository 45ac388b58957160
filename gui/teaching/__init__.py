"""For the teacher: presenting, making lessons from scenes, homework and marking."""
