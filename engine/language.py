"""English or Simplified Chinese, for the window and the command line alike."""

import os
import sys
from functools import cache

from engine import RESOURCES
from engine.messages import set_translator

LANGUAGES = {"en": "English", "zh": "简体中文"}


@cache
def translations(language: str) -> dict[str, str]:
    """By their English. A text with no translation yet is left out."""
    if language == "en":
        return {}
    from xml.etree import ElementTree

    messages = ElementTree.parse(RESOURCES / "translations" / f"{language}.ts").iter("message")
    pairs = ((each.findtext("source"), each.findtext("translation")) for each in messages)
    return {source: text for source, text in pairs if source and text}


def speak(language: str, but: tuple[str, ...] = ()) -> None:
    """From now on `tr` gives this language, but for these texts."""
    known = translations(language) | {text: text for text in but}
    set_translator(lambda text: known.get(text, text))


def terminal_language() -> str:
    """The locale's, as gettext finds it. Windows seldom sets one, and has its display language."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return "zh" if value.startswith("zh") else "en"
    if sys.platform == "win32":
        import ctypes

        primary, chinese = 0x3FF, 0x04
        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & primary == chinese:
            return "zh"
    return "en"
