"""A lesson without its answers, to send to a class."""

from msgspec import structs

from engine.lessons.schema import Answer, Choice, LessonFile, Step, Task


def for_students(file: LessonFile) -> LessonFile:
    steps = [_without_answers(step) for step in file.step]
    return structs.replace(file, step=steps, assignment=True, for_students=True)


def _without_answers(step: Step) -> Step:
    task, predict = step.task, step.predict
    if task:
        # Built from what may stay, so that a new key is secret until it is named here.
        answer, choices = task.answer and Answer(), _bare(task.choice)
        task = Task(task.text, hint=task.hint, keep=task.keep, answer=answer, choice=choices)
    if predict:
        predict = structs.replace(predict, choice=_bare(predict.choice))
    return structs.replace(step, task=task, predict=predict)


def _bare(choices: list[Choice]) -> list[Choice]:
    return [Choice(choice.text) for choice in choices]
