"""Reading the model: the Weights panel after a tick, and the jobs behind the others."""

from statistics import median
from time import perf_counter

from engine.analysis.refitting.resampling import refits
from engine.analysis.refitting.validation import penalty_curve
from engine.analysis.scoring.prediction import predict
from engine.analysis.statistics.summarising import summarise
from engine.problem.choosing import with_feature
from tests.benchmarks.stage import Stage, spin
from tests.benchmarks.timing import dataset_of, points, problem_of


def measure():
    stage = Stage()
    for features in (3, 20):
        name = f"Ticking feature {features} on 10,000 rows, until the table is painted"
        yield name, f"{ticking(stage, features):.0f} ms", "100 ms"
    stage.leave()
    for count, features in ((100, 2), (10_000, 8), (100_000, 20)):
        times = ", ".join(f"{job} {taken:,.0f}" for job, taken in jobs(count, features))
        yield f"{count:,} × {features}", f"{times} ms", "progress and Stop past 500 ms"


def ticking(stage, features):
    whole = problem_of(dataset_of(*points(10_000, features)), standardize=True)
    times = []
    for _ in range(7):
        stage.load(whole.changed(features=tuple(range(features - 1))), panel="weights")
        table = stage.part("weights")
        spin(0.4)
        started = perf_counter()
        stage.session.edit(with_feature(stage.session.problem, features - 1, True))
        spin(5, lambda sheet=table: len(sheet.sheet.cells.get("interval", ())) > features)
        times.append(max(at for plot, at in stage.paints if plot == id(table.rows)) - started)
    return 1000 * median(times)


def jobs(count, features):
    problem = problem_of(dataset_of(*points(count, features)), standardize=True)
    summary = summarise(problem)
    for name, job in (
        ("predicting as many", lambda: predict(problem, summary.model, problem.points.x, summary)),
        ("resampling", lambda: refits(problem)),
        ("λ curve", lambda: penalty_curve(problem)),
    ):
        started = perf_counter()
        job()
        yield name, 1000 * (perf_counter() - started)
