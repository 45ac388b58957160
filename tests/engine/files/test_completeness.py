"""A new setting must reach every place that stores or names one."""

from dataclasses import fields

import pytest

from engine.files.schema import SavedSettings
from engine.lessons.format.schema import StepSettings
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.wording.names import describe_setting


@pytest.mark.parametrize("stored", [SavedSettings, StepSettings])
def test_saved_files_and_lessons_hold_every_setting(stored):
    assert {field.name for field in fields(Settings)} == set(stored.__struct_fields__)


def test_every_setting_has_words_of_its_own():
    words = {describe_setting(Problem.blank(), field.name) for field in fields(Settings)}
    assert len(words) == len(fields(Settings))
