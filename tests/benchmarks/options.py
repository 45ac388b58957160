"""What each option of `fit` takes as a whole command, on a small and a large table of people."""

import os
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from tests.benchmarks.timing import best_seconds, run_python

FEATURES = "--x age --x income --x score --x sex --x region"
# The table, and the options.
COMMANDS = {
    "no option": ("plain", FEATURES),
    "`--summary`": ("plain", f"{FEATURES} --summary"),
    "`--folds 10`": ("plain", f"{FEATURES} --folds 10"),
    "`--test`": ("plain", f"{FEATURES} --test {{table}}"),
    "`--where`, with shaping": (
        "plain",
        "--where age>30 --x log(income) --x age --bands age=40,60",
    ),
    "`--penalty l1`": ("plain", f"{FEATURES} --penalty l1 --lambda 5"),
    "a level seen in one class": ("rare", FEATURES),
    "four classes, with `--summary`": ("graded", f"{FEATURES} --multiclass softmax --summary"),
}


def tables(count):
    random = np.random.default_rng(count)
    people = pd.DataFrame(
        {
            "age": random.integers(18, 90, count),
            "income": random.lognormal(10, 0.7, count).round(2),
            "score": random.normal(size=count).round(3),
            "sex": random.choice(["F", "M"], count),
            "region": random.choice(list("ABCDEFGHIJKL"), count),
        }
    )
    z = 0.03 * (people.age - 50) + 0.5 * people.score + random.logistic(size=count)
    plain = people.assign(y=np.where(z > 0, "yes", "no"))
    rare = plain.copy()
    rare.loc[:2, ["region", "y"]] = "Z", "no"
    return {"plain": plain, "rare": rare, "graded": people.assign(y=np.digitize(z, [-1, 0, 1]))}


def seconds(*words):
    return best_seconds([partial(run_python, "main.py", "fit", *words)], rounds=2)[0]


def measure():
    folder, counts = Path(os.environ["LOGITLAB_HOME"]), (300, 300_000)
    for count in counts:
        for kind, table in tables(count).items():
            table.to_csv(folder / f"{kind}-{count}.csv", index=False)
    for name, (kind, options) in COMMANDS.items():
        paths = (folder / f"{kind}-{count}.csv" for count in counts)
        small, large = (
            seconds(path, *(word.format(table=path) for word in options.split())) for path in paths
        )
        yield f"{name}: 300 rows; 300,000", f"{small:.2f} s; {large:.2f} s", "–"
    yield (
        "The digits, with `--summary`",
        f"{seconds('--example', 'digits', '--summary'):.2f} s",
        "–",
    )
