"""Older `.logitlab` files, rewritten as JSON in today's format. The schema then checks them."""

from itertools import pairwise
from typing import Any

import msgspec
import numpy as np

from engine.files.schema import Array

# The names of the rows in a version 1 optimiser's memory.
_MEMORY_ROWS = {"gd": (), "momentum": ("v",), "adam": ("v", "s", "t"), "newton": ()}

Json = dict[str, Any]


def migrated(file: Json, version: int) -> Json:
    try:
        if version < 2:
            _to_version_2(file)
        if version < 3:
            _to_version_3(file)
    except (KeyError, TypeError, AttributeError, OverflowError) as error:
        raise ValueError(f"{error} is missing or out of place") from error
    return file


def _to_version_3(file: Json) -> None:
    for run in (file["run"], *(pin["run"] for pin in file["pins"])):
        _mark_edits_by_hand(run)
    # A 0/1 column had powers as any other, and a model that has them keeps them.
    has_powers = any(terms["degree"] > 1 for terms in file["terms"])
    for names in file["names"]:
        names["squares_yes_no"] = has_powers and names["from_table"]


def _mark_edits_by_hand(run: Json) -> None:
    """Version 2 broke the path at each, but also where the terms changed, or changed and back."""
    segments = run["segments"]
    trace = msgspec.convert(run["trace"], Array).values(-1, run["trace_columns"])
    segments[0]["by_hand"] = False
    for earlier, later in pairwise(segments):
        step, model = later["step"], later["model"]
        later["by_hand"] = later["path_start"] == step
        if later["by_hand"] and model["terms"] == earlier["terms"]:
            weights = msgspec.convert(model["parameters"], Array).values(-1)
            # The cost curve has the weights before the edit, and then those after it.
            rows = trace[trace[:, 0] == step, 3 : 3 + len(weights)]
            has_both = len(rows) > (trace[:, 0] > step).any()
            is_handed_on = has_both and np.allclose(rows[0], weights, rtol=1e-12, atol=0)
            later["by_hand"] = not is_handed_on and later["terms"] == earlier["terms"]


def _to_version_2(file: Json) -> None:
    """Version 1 had exactly two numeric columns, of which a model used the first one or both."""
    file["names"], file["terms"] = [], []
    for dataset in file["datasets"]:
        dataset["names"] = _place(file["names"], _names(dataset["names"]))
    for settings in file["settings"]:
        settings["features"] = _columns(settings.get("features", 2))
    for run in (file["run"], *(pin["run"] for pin in file["pins"])):
        _run(run, file)


def _place(known: list[Json], item: Json) -> int:
    if item not in known:
        known.append(item)
    return known.index(item)


def _columns(features: int) -> list[int]:
    return {1: [0], 2: [0, 1]}[features]


def _names(old: Json) -> Json:
    first, second = old.pop("features", ("", ""))
    columns = [{"name": name, "levels": []} for name in (first, second)]
    names = {"label": "", "classes": ["", ""], "credit": "", **old}
    return names | {"columns": columns, "from_table": bool(names["label"])}


def _run(run: Json, file: Json) -> None:
    def terms(segment: Json, columns: list[int], degree: int) -> int:
        names = file["names"][file["datasets"][segment["dataset"]]["names"]]["columns"]
        symbols = ["x"] if len(columns) == 1 else ["x₁", "x₂"]
        features: list[Json] = [
            {"column": n, "name": names[n]["name"] or symbols[n], "levels": [], "reference": None}
            for n in columns
        ]
        return _place(file["terms"], {"features": features, "degree": degree, "interactions": []})

    def rewrite_model(model: Json, segment: Json) -> None:
        model["terms"] = terms(segment, _columns(model.pop("features")), model.pop("degree"))

    segments = run["segments"]
    for segment in segments:
        settings = file["settings"][segment["settings"]]
        segment["terms"] = terms(segment, settings["features"], settings.get("degree", 1))
        rewrite_model(segment["model"], segment)
        if segment["memory"] is not None:
            segment["memory"] = _memory(segment["memory"], settings)
    rewrite_model(run["model"], segments[-1])

    owner = 0
    for state in filter(None, [*run["checkpoints"], run["head"]]):
        while owner + 1 < len(segments) and segments[owner + 1]["step"] < state["step"]:
            owner += 1
        state["memory"] = _memory(state["memory"], file["settings"][segments[owner]["settings"]])


def _memory(old: object, settings: Json) -> Json:
    names = _MEMORY_ROWS[settings.get("optimizer", "gd")]
    if not names:
        return {}
    rows = msgspec.convert(old, Array).values(len(names), -1)
    return {name: msgspec.to_builtins(Array.of(row)) for name, row in zip(names, rows, strict=True)}
