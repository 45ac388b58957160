"""A lesson's words: choosing the language, and filling in live numbers."""

import re

from engine.lessons.format.lists import LISTS, shown_list
from engine.lessons.format.quantities import check_quantity, shown
from engine.lessons.format.schema import Text
from engine.runs.snapshot import Snapshot

PLACEHOLDER = re.compile(r"\{(\w+)\}", re.ASCII)
# Stands for an asterisk that is no markup. Unicode keeps this code for a program's own use.
PLAIN_ASTERISK = "\ufdd0"


def in_language(text: Text, language: str) -> str:
    """Or in the other language, if the file has only that."""
    if isinstance(text, str):
        return text.strip()
    if text.plain:
        return text.plain.strip()
    english, chinese = text.en.strip(), text.zh.strip()
    return (chinese or english) if language == "zh" else (english or chinese)


def is_plain(text: Text) -> bool:
    return not isinstance(text, str) and bool(text.plain)


def placeholders(text: Text) -> list[str]:
    languages = () if is_plain(text) else ("en", "zh")
    return [name for each in languages for name in PLACEHOLDER.findall(in_language(text, each))]


def check_placeholders(text: Text) -> None:
    for name in placeholders(text):
        check_quantity(name, *LISTS)


def filled(text: Text, language: str, snapshot: Snapshot) -> str:
    words = in_language(text, language)
    if is_plain(text):
        return words.replace("*", PLAIN_ASTERISK).replace("\n", "\N{LINE SEPARATOR}")
    names = set(PLACEHOLDER.findall(words))
    values = {name: (shown_list if name in LISTS else shown)(name, snapshot) for name in names}
    return PLACEHOLDER.sub(lambda found: values[found[1]], words)
