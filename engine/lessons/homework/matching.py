"""Which questions of the student's copy of a lesson are which of the teacher's."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from engine.lessons.format.schema import Choice, Step, Text
from engine.lessons.format.text import in_language

T = TypeVar("T")


def matching_steps(theirs: Sequence[Step], ours: Sequence[Step]) -> dict[int, int]:
    """By the question and the title, then by either, then by the place. The kind must agree."""
    return _matched(
        theirs,
        ours,
        lambda _, step: (_kind(step), _question(step), words(step.title)),
        lambda _, step: (_kind(step), _question(step)),
        lambda _, step: (_kind(step), words(step.title)),
        lambda place, step: (_kind(step), place),
    )


def matching_choices(theirs: Sequence[Choice], ours: Sequence[Choice]) -> dict[int, int]:
    """By their words, and else by their place."""
    return _matched(theirs, ours, lambda _, choice: words(choice.text), lambda place, _: place)


def asks_the_same(one: Step, other: Step) -> bool:
    def asked(step: Step) -> list[str]:
        task = step.task
        texts = [task.text, *(choice.text for choice in task.choice)] if task else []
        return [words(text, language) for text in texts for language in ("en", "zh")]

    return asked(one) == asked(other)


def words(text: Text, language: str = "en") -> str:
    return " ".join(in_language(text, language).split())


def _matched(
    theirs: Sequence[T], ours: Sequence[T], *keys: Callable[[int, T], Hashable]
) -> dict[int, int]:
    """From their places to ours. Each key pairs off what those before it have left."""
    places: dict[int, int] = {}
    for key in keys:
        free = {n: key(n, each) for n, each in enumerate(ours) if n not in places.values()}
        for place, each in enumerate(theirs):
            wanted = key(place, each)
            found = next((n for n, known in free.items() if known == wanted), None)
            if place not in places and found is not None:
                places[place] = found
                del free[found]
    return places


def _kind(step: Step) -> str:
    return step.task.kind if step.task else ""


def _question(step: Step) -> str:
    asking = step.task or step.predict or step
    return words(asking.text)
