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
    words = in_language(text, language)
    names = set(PLACEHOLDER.findall(words))
    values = {name: (shown_list if name in LISTS else shown)(name, snapshot) for name in names}
    return PLACEHOLDER.sub(lambda found: values[found[1]], words)
