"""A lesson without its answers, to send to a class."""

from msgspec import structs

from engine.lessons.format.schema import Answer, Bounds, Choice, LessonFile, Step, Task


def for_students(file: LessonFile) -> LessonFile:
    steps = [_without_answers(step) for step in file.step]
    return structs.replace(file, step=steps, assignment=True, for_students=True)


def _without_answers(step: Step) -> Step:
    task, predict = step.task, step.predict
    if task:
        # Built from what may stay, so that a new key is secret until it is named here.
        task = Task(
            task.text,
            hint=task.hint,
            # The limit on steps is a rule. The other bounds could give the answer away.
            goal={} if task.most_steps is None else {"step": Bounds(max=task.most_steps)},
            keep=task.keep,
            answer=task.answer and Answer(),
            choice=_bare(task.choice),
            code=task.code,
            starter=task.starter,
        )
    if predict:
        predict = structs.replace(predict, choice=_bare(predict.choice))
    return structs.replace(step, task=task, predict=predict)


def _bare(choices: list[Choice]) -> list[Choice]:
    return [Choice(choice.text) for choice in choices]
