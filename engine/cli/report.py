"""What `fit` prints."""

import msgspec

from engine.cli.loading import Loaded
from engine.runs.advice import advise
from engine.runs.diagnosis import diagnose
from engine.runs.reading import Reading
from engine.terms import parameter_names
from engine.wording import describe_setting, equation, feature_names, percent

ENDINGS = {
    "converged": "Converged after {steps}.",
    "separable": "Separable after {steps}: there is no finite optimum. --lambda gives one.",
    "diverged": "Diverged: the weights blew up after {steps}. Lower --alpha.",
    None: "Stopped after {steps}, before converging.",
}


def as_json(reading: Reading, loaded: Loaded) -> str:
    fit, names = reading.fit, reading.problem.dataset.names
    assert fit is not None
    result = {
        "w": reading.model.w.tolist(),
        "b": reading.model.b,
        "cost": fit.cost,
        "dj_dw": fit.gradient[:-1].tolist(),
        "dj_db": float(fit.gradient[-1]),
        "steps": reading.step,
        "accuracy": fit.confusion.accuracy,
        "rows_used": len(reading.problem.dataset.points),
        "rows_dropped": loaded.rows_dropped,
        "status": reading.run.ending or "stopped",
        "alpha": reading.problem.settings.alpha,
        "features": feature_names(names, reading.model.features),
        "classes": [name or str(label) for label, name in enumerate(names.classes)],
    }
    if fit.held_confusion:
        result |= {"holdout_cost": fit.held_cost, "holdout_accuracy": fit.held_confusion.accuracy}
    return msgspec.json.encode(result).decode()


def as_text(reading: Reading, loaded: Loaded) -> str:
    run, problem, model, fit = reading.run, reading.problem, reading.model, reading.fit
    assert fit is not None
    names, settings = problem.dataset.names, problem.settings
    shown = dict.fromkeys(["loss", "optimizer", "alpha", "standardize"])
    shown |= dict.fromkeys(settings.differences(type(settings)(features=settings.features)))
    lines = [
        f"{len(problem.dataset.points):,} points; "
        f"features: {', '.join(feature_names(names, settings.features))}; "
        f"class 1 is {names.label or 'y'} = {names.classes[1] or 1}, "
        f"class 0 is {names.classes[0] or 0}",
        *loaded.notes,
        ", ".join(describe_setting(settings, name) for name in shown),
        "",
    ]
    first = run.segments[-1].step
    for step in sorted({first + (run.step - first) * tenth // 10 for tenth in range(1, 11)}):
        lines.append(f"step {step:>{len(f'{run.step:,}')},}   cost {run.state_at(step).cost:.10g}")
    steps = f"{run.step:,} step" + "s" * (run.step != 1)
    lines += ["", ENDINGS[run.ending].format(steps=steps), equation(model, 6)]
    values = zip(parameter_names(*settings.terms), model.parameters.tolist(), strict=True)
    lines += [f"  {name} = {value!r}" for name, value in values]
    lines.append(f"cost {fit.cost:.10g}, accuracy {percent(fit.confusion.accuracy)}")
    if fit.held_confusion:
        accuracy = percent(fit.held_confusion.accuracy)
        lines.append(f"hold-out cost {fit.held_cost:.10g}, accuracy {accuracy}")
    if not run.ending and (advice := advise(reading, diagnose(problem))):
        lines.append(advice.text)
    return "\n".join(lines)
