import msgspec
import pytest

from engine.files.schema import SavedView
from engine.lessons.format.schema import StepView
from engine.messages import InputError
from engine.view import OPTIONS, View

# What a file without the key means. Add to these, and never change one.
IN_A_SAVED_FILE = {
    "panel": "landscape",
    "lower_panel": None,
    "data_range": (-5, 5, -5, 5),
    "data_axes": (),
    "curves_by": None,
    "by_score": False,
    "values": (),
    "probe": False,
    "band": False,
    "resampled": False,
    "landscape_range": None,
    "landscape_axes": (0, 1),
    "surface_angles": (-35, 28),
    "log_cost": False,
    "above_optimum": False,
    "show_optimum": True,
    "size_by_loss": False,
    "size_by_influence": False,
    "loss_labels": True,
    "loss_by_score": False,
    "score_line": False,
    "least_squares": False,
    "weight_arrow": False,
    "counts_only": False,
    "marked": None,
    "working": "all",
    "holdout_metrics": True,
    "folds": None,
    "weights_row": 0,
    "tested_row": 0,
    "statistics": True,
    "mistake_prices": (1, 1),
    "show_cheapest": True,
    "speed": "auto",
    "stop_at": None,
}
IN_A_LESSON = IN_A_SAVED_FILE | {
    "panel": None,
    "data_range": None,
    "data_axes": [],
    "values": [],
    "show_optimum": False,
}


@pytest.mark.parametrize(("kind", "meant"), [(SavedView, IN_A_SAVED_FILE), (StepView, IN_A_LESSON)])
def test_a_key_that_a_file_lacks_keeps_its_meaning(kind, meant):
    assert msgspec.structs.asdict(msgspec.convert({}, kind)) == meant


@pytest.mark.parametrize("kind", [SavedView, StepView])
@pytest.mark.parametrize("given", [{"log_cost": "yes"}, {"working": "some"}, {"logcost": True}])
def test_a_file_is_held_to_the_declared_keys_and_types(kind, given):
    with pytest.raises(msgspec.ValidationError, match=next(iter(given))):
        msgspec.convert(given, kind)


def test_no_two_panels_share_a_key():
    assert len(OPTIONS) == len(View().by_key())


def test_a_change_reaches_the_part_that_declares_it_and_no_other():
    view = View.of(band=True).changed(log_cost=True, weights_row=2)
    assert (view.overlays.band, view.cost.log_cost, view.weights.weights_row) == (True, True, 2)
    assert view.by_key() == IN_A_SAVED_FILE | {"band": True, "log_cost": True, "weights_row": 2}


@pytest.mark.parametrize("given", [{"data_axes": (-1,)}, {"curves_by": -1}, {"values": ((-1, 0),)}])
def test_no_column_comes_before_the_first(given):
    with pytest.raises(InputError):
        View.of(**given)
