"""Files that the first release of version 3 wrote, with the numbers that it gave for them."""

import json

import numpy as np
import pytest
from pytest import approx

from engine.files.opening import open_saved
from engine.files.saving import save
from engine.problem.relabelling import has_label_rule, label_rule, with_label_rule
from engine.problem.rules import rule_text
from engine.runs.snapshot import take_snapshot
from engine.runs.training import train
from tests.paths import FIXTURES

SAVED = FIXTURES / "saved"


@pytest.mark.parametrize("name", ["shaped", "classes", "ruled"])
def test_a_file_replays_and_goes_on_as_it_did(tmp_path, name):
    then = json.loads((SAVED / f"version3-{name}.json").read_bytes())
    old = open_saved(SAVED / f"version3-{name}.logitlab")
    save(old, tmp_path / "again.logitlab")
    for workspace in (old, open_saved(tmp_path / "again.logitlab")):
        run, problem = workspace.run, workspace.run.problem
        assert problem.terms.names == then["terms"]
        assert problem.dataset.names.class_words == then["classes"]
        assert len(problem.points) == then["points"]
        assert problem.split.held_out.sum() == then["held out"]
        for step, wanted in enumerate(then["at each step"]):
            assert take_snapshot(run, step).model.parameters == approx(wanted, rel=1e-9)
        runs = run, *(pin.run for pin in workspace.pins)
        for each, wanted in zip(runs, then["after 10 more"], strict=True):
            assert train(each, 10).model.parameters == approx(wanted, rel=1e-9)
        assert [each.step for each in run.segments if each.by_hand] == then["set by hand"]
        view = json.loads(json.dumps(workspace.view.by_key()))
        assert {key: view[key] for key in then["view"]} == then["view"]
        assert (workspace.cursor, workspace.code) == (then["cursor"], then["code"])


def test_rules_a_test_table_and_grouped_rows_come_back():
    workspace = open_saved(SAVED / "version3-shaped.logitlab")
    problem, (pin,) = workspace.run.problem, workspace.pins
    settings, columns = problem.settings, problem.dataset.names.columns
    rules = *settings.where, pin.run.problem.settings.holdout_rule
    assert [rule_text(rule, columns) for rule in rules] == ["weight < 93", "year > 2021"]
    assert (settings.holdout_table, settings.penalty) == (("later.csv", 72, 92), "l1")
    assert np.bincount(problem.dataset.original.table_rows).tolist() == [4] * 18


def test_a_class_that_was_added_in_mid_run_is_absent_before():
    workspace = open_saved(SAVED / "version3-classes.logitlab")
    run, (pin,) = workspace.run, workspace.pins
    assert [len(take_snapshot(run, step).model.rows) for step in (3, 4)] == [3, 4]
    assert run.problem.is_softmax and pin.run.problem.settings.multiclass == "one-vs-rest"
    assert run.problem.settings.reference_class == 1


def test_the_rule_of_the_label_can_be_changed_back():
    run = open_saved(SAVED / "version3-ruled.logitlab").run
    rule, columns = label_rule(run.problem)
    assert rule_text(rule, columns) == "weight > 80"
    before = with_label_rule(run.problem, rule._replace(value=70.0)).points.y.tolist()
    assert before == run.problem_at(0).points.y.tolist() != run.problem.points.y.tolist()


def test_a_damaged_rule_of_the_label_is_not_offered_for_changing(tmp_path):
    text = (SAVED / "version3-ruled.logitlab").read_text(encoding="utf-8")
    (path := tmp_path / "a.logitlab").write_text(text.replace("> 80", "8"), encoding="utf-8")
    assert not has_label_rule(open_saved(path).run.problem)
