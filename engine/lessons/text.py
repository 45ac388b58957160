"""A lesson's words: choosing the language, and filling in live numbers."""

import re

from engine.lessons.lists import LISTS, shown_list
from engine.lessons.quantities import QUANTITIES, shown
from engine.lessons.schema import Text
from engine.messages import not_one_of
from engine.runs.snapshot import Snapshot

PLACEHOLDER = re.compile(r"\{(\w+)\}", re.ASCII)


def in_language(text: Text, language: str) -> str:
    """Or in the other language, if the file has only that."""
    if isinstance(text, str):
        return text.strip()
    english, chinese = text.en.strip(), text.zh.strip()
    return (chinese or english) if language == "zh" else (english or chinese)


def check_placeholders(text: Text) -> None:
    for language in ("en", "zh"):
        for name in PLACEHOLDER.findall(in_language(text, language)):
            if name not in QUANTITIES and name not in LISTS:
                raise not_one_of(name[:40], [*QUANTITIES, *LISTS])


def filled(text: Text, language: str, snapshot: Snapshot) -> str:
    def value(found: re.Match[str]) -> str:
        return (shown_list if found[1] in LISTS else shown)(found[1], snapshot)

    return PLACEHOLDER.sub(value, in_language(text, language))
