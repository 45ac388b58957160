"""A student's tries at a task, and whether they solve it."""
