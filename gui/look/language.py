"""English or Simplified Chinese."""

from functools import cache

from PySide6.QtCore import QT_TRANSLATE_NOOP, QCoreApplication, QLibraryInfo, QLocale, QTranslator

from engine.messages import set_translator
from gui.paths import RESOURCES

LANGUAGES = {"en": "English", "zh": "简体中文"}
# Qt's own Chinese lacks these, so they are collected with our text.
QT_TRANSLATE_NOOP("QFileDialog", "&Look in:")
QT_TRANSLATE_NOOP("QFileDialog", "Files of &type:")
_current = "en"


def current() -> str:
    return _current


def system_language() -> str:
    return "zh" if QLocale.system().uiLanguages()[0].startswith("zh") else "en"


@cache
def _chinese() -> tuple[QTranslator, QTranslator]:
    """Our own text, and Qt's for its standard dialogs."""
    ours, qts = QTranslator(), QTranslator()
    ours.load(str(RESOURCES / "translations" / "zh.qm"))
    qts.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    return ours, qts


def apply(language: str) -> None:
    global _current
    if language == _current:
        return
    _current = language
    ours, qts = _chinese()
    if language == "zh":
        QCoreApplication.installTranslator(qts)
        QCoreApplication.installTranslator(ours)
        set_translator(cache(lambda text: ours.translate("", text) or text))
    else:
        QCoreApplication.removeTranslator(qts)
        QCoreApplication.removeTranslator(ours)
        set_translator(str)
    # The locale also decides whether fonts draw Chinese or Japanese forms of a character.
    QLocale.setDefault(QLocale("zh_CN" if language == "zh" else "en_US"))
