"""A lesson's words: choosing the language, and filling in live numbers."""

import re

from engine.lessons.quantities import check_quantity, shown
from engine.lessons.schema import Text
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
            check_quantity(name)


def filled(text: Text, language: str, snapshot: Snapshot) -> str:
    return PLACEHOLDER.sub(lambda found: shown(found[1], snapshot), in_language(text, language))
