"""A new setting or view option must reach every place that stores or names one."""

from dataclasses import fields

import pytest

from engine.files.schema import SavedSettings, SavedView
from engine.lessons.schema import StepSettings, StepView
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.wording.names import describe_setting
from engine.workspace import View


@pytest.mark.parametrize(
    ("value", "stored"),
    [(Settings, SavedSettings), (Settings, StepSettings), (View, SavedView), (View, StepView)],
)
def test_saved_files_and_lessons_hold_every_field(value, stored):
    assert {field.name for field in fields(value)} == set(stored.__struct_fields__)


def test_every_setting_has_words_of_its_own():
    words = {describe_setting(Problem.blank(), field.name) for field in fields(Settings)}
    assert len(words) == len(fields(Settings))
