"""Guided lessons: data files that set scenes, explain them and check tasks."""

from engine.lessons.format.reader import Lesson, built_in_lessons, find_lesson, read_lesson

__all__ = ["Lesson", "built_in_lessons", "find_lesson", "read_lesson"]
