"""What `fit` prints."""

import msgspec

from engine.advice import advise
from engine.analysis.diagnosis import diagnose
from engine.files.loading import Loaded
from engine.runs.snapshot import Snapshot
from engine.wording import describe_setting, equation, feature_names, percent

ENDINGS = {
    "converged": "Converged after {steps}.",
    "separable": "Separable after {steps}: there is no finite optimum. --lambda gives one.",
    "diverged": "Diverged: the weights blew up after {steps}. Lower --alpha.",
    None: "Stopped after {steps}, before converging.",
}


def as_json(snapshot: Snapshot, loaded: Loaded) -> str:
    evaluation, names = snapshot.evaluation, snapshot.problem.dataset.names
    assert evaluation is not None
    result = {
        "w": snapshot.model.w.tolist(),
        "b": snapshot.model.b,
        "cost": evaluation.cost,
        "dj_dw": evaluation.gradient[:-1].tolist(),
        "dj_db": float(evaluation.gradient[-1]),
        "steps": snapshot.step,
        "accuracy": evaluation.confusion.accuracy,
        "rows_used": len(snapshot.problem.points),
        "rows_dropped": loaded.rows_dropped,
        "status": snapshot.run.ending or "stopped",
        "alpha": snapshot.problem.settings.alpha,
        "features": feature_names(snapshot.problem.terms),
        "terms": snapshot.problem.terms.names,
        "classes": [name or str(label) for label, name in enumerate(names.classes)],
    }
    if evaluation.holdout_confusion:
        result |= {
            "holdout_cost": evaluation.holdout_cost,
            "holdout_accuracy": evaluation.holdout_confusion.accuracy,
        }
    return msgspec.json.encode(result).decode()


def as_text(snapshot: Snapshot, loaded: Loaded) -> str:
    run, problem, model, evaluation = (
        snapshot.run,
        snapshot.problem,
        snapshot.model,
        snapshot.evaluation,
    )
    assert evaluation is not None
    names, settings = problem.dataset.names, problem.settings
    shown = dict.fromkeys(["loss", "optimizer", "alpha", "standardize"])
    shown |= dict.fromkeys(settings.differences(type(settings)(features=settings.features)))
    lines = [
        f"{len(problem.points):,} points; "
        f"features: {', '.join(feature_names(problem.terms))}; "
        f"class 1 is {names.label or 'y'} = {names.classes[1] or 1}, "
        f"class 0 is {names.classes[0] or 0}",
        *loaded.notes,
        ", ".join(describe_setting(problem, name) for name in shown),
        "",
    ]
    first = run.segments[-1].step
    for step in sorted({first + (run.step - first) * tenth // 10 for tenth in range(1, 11)}):
        lines.append(f"step {step:>{len(f'{run.step:,}')},}   cost {run.state_at(step).cost:.10g}")
    steps = f"{run.step:,} step" + "s" * (run.step != 1)
    lines += ["", ENDINGS[run.ending].format(steps=steps), equation(model, problem, 6)]
    values = zip(problem.terms.parameter_names, model.parameters.tolist(), strict=True)
    lines += [f"  {name} = {value!r}" for name, value in values]
    lines.append(f"cost {evaluation.cost:.10g}, accuracy {percent(evaluation.confusion.accuracy)}")
    if evaluation.holdout_confusion:
        accuracy = percent(evaluation.holdout_confusion.accuracy)
        lines.append(f"hold-out cost {evaluation.holdout_cost:.10g}, accuracy {accuracy}")
    if not run.ending and (advice := advise(snapshot, diagnose(problem))):
        lines.append(advice.text)
    return "\n".join(lines)
