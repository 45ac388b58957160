"""A changed file gives a workspace that works, or a refusal. FUZZ_FILES sets how many to try."""

import base64
import json
import os
import random
import zlib
from collections import Counter

import numpy as np
import pytest

from engine.advice import advise
from engine.analysis.solving.diagnosis import diagnose
from engine.files.opening import open_saved
from engine.messages import InputError
from engine.runs.snapshot import take_snapshot
from engine.runs.training import train
from engine.wording.equations import equation
from engine.wording.names import run_names
from tests.engine.support import CONVERGED
from tests.paths import FIXTURES

SAVED = FIXTURES / "saved"
NUMBERS = [0, 1, 2, 3, 4, 6, -1, 21, 259, 261, 10**6, 10**15, 10**400, 0.5, 0.9, 1e-320, 1e308]
OTHERS = [None, True, False, "", "newton", "momentum", "squared", "diverged", [], {}, float("nan")]
OTHERS += ["l1", "one-vs-rest", "log", "bands", ">"]


def places(node):
    """Every (container, key) in parsed JSON."""
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key])


def is_array(value):
    return isinstance(value, list) and list(map(type, value)) == [int, str]


def rewritten(array, chance):
    """Other contents under a checksum that matches, as a faulty writer would leave."""
    data = bytearray(base64.b64decode(array[1]))
    at = 8 * chance.randrange(len(data) // 8 + 1)
    value = np.float64(chance.choice([np.nan, np.inf, -1, -1e300, 0, 1e300])).tobytes()
    data[at : at + 8] = chance.choice([value, value, value, b"", chance.randbytes(8)])
    return [zlib.crc32(data), base64.b64encode(data).decode()]


def mutated(original, chance, part=None):
    """`part` is the one key of the file to change things under."""
    if chance.random() < 0.1 and not part:
        at = chance.randrange(len(original))
        return original[:at] + chance.randbytes(chance.randrange(3)) + original[at + 1 :]
    document = json.loads(original)
    spots = [
        (node, key) for node, key in places(document.get(part, document)) if not is_array(node)
    ]
    for node, key in chance.sample(spots, chance.choice([1, 1, 2])):
        value = node[key]
        if chance.random() < 0.1 and isinstance(node, dict):
            del node[key]
        elif is_array(value):
            node[key] = rewritten(value, chance)
        elif isinstance(value, list):
            node[key] = chance.choice([value[1:], value[:-1], value[::-1], value * 2])
        else:
            node[key] = chance.choice(NUMBERS if type(value) in (int, float) else OTHERS)
    return json.dumps(document).encode()


def use(workspace):
    runs = [workspace.run, *(pin.run for pin in workspace.pins)]
    assert all(run_names(runs))
    shown = take_snapshot(workspace.run, workspace.cursor)
    assert equation(shown.model, shown.problem)
    for run in runs:
        take_snapshot(run.forked(run.step // 2))
        if run.problem.split.trainable:
            longer = train(run, 3, CONVERGED)
            assert longer.step == run.step + 3 or longer.ending
            snapshot = take_snapshot(longer)
            assert not np.isnan(snapshot.evaluation.cost)
            advise(snapshot, diagnose(run.problem) if run is workspace.run else None)


@pytest.mark.parametrize(
    "name",
    [
        "version1",
        "version2-wide",
        "version2-grouped",
        "version3-shaped",
        "version3-classes",
        "version3-ruled",
    ],
)
def test_changed_files_work_or_are_refused(tmp_path, name):
    original = (SAVED / f"{name}.logitlab").read_bytes()
    path, outcomes = tmp_path / "fuzzed.logitlab", Counter()
    for seed in range(int(os.environ.get("FUZZ_FILES", 200))):
        path.write_bytes(mutated(original, random.Random(seed)))
        try:
            workspace = open_saved(path)
        except InputError as error:
            assert path.name in str(error)
            outcomes["refused"] += 1
        else:
            use(workspace)
            outcomes["opened"] += 1
    assert min(outcomes["refused"], outcomes["opened"]) > 20
