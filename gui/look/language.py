"""The window's language."""

from functools import cache

from PySide6.QtCore import QT_TRANSLATE_NOOP, QCoreApplication, QLibraryInfo, QLocale, QTranslator

from engine.language import speak, translations

# Qt's own Chinese lacks these, so they are collected with our text.
QT_TRANSLATE_NOOP("QFileDialog", "&Look in:")
QT_TRANSLATE_NOOP("QFileDialog", "Files of &type:")
_current = "en"


def current() -> str:
    return _current


def system_language() -> str:
    return "zh" if QLocale.system().uiLanguages()[0].startswith("zh") else "en"


class _Gaps(QTranslator):
    def translate(self, context: str, source: str, *_: object) -> str | None:
        """None leaves a text to Qt's own translation."""
        return translations("zh").get(source) if context == "QFileDialog" else None

    def isEmpty(self) -> bool:
        return False


@cache
def _chinese() -> tuple[QTranslator, QTranslator]:
    """For Qt's standard dialogs."""
    ours, qts = _Gaps(), QTranslator()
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
    else:
        QCoreApplication.removeTranslator(qts)
        QCoreApplication.removeTranslator(ours)
    speak(language)
    # The locale also decides whether fonts draw Chinese or Japanese forms of a character.
    QLocale.setDefault(QLocale("zh_CN" if language == "zh" else "en_US"))
