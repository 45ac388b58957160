"""What this is, and what it is made with."""

import platform
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version

import numpy as np
from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QBoxLayout

from engine.messages import tr
from engine.problem.examples import examples
from gui.help.cards import card
from gui.look import theme
from gui.look.icons import app_icon
from gui.widgets.basic import column, label, row


def about_page() -> QBoxLayout:
    px, title = theme.current().px, "Logit Lab"
    with suppress(PackageNotFoundError):  # as when run from a checkout that is not installed
        title += f" {version('logitlab')}"
    picture, name = label(), label(title)
    picture.setPixmap(app_icon().pixmap(px(56)))
    name.setFont(theme.font(1.6, bold=True))
    purpose = label(tr("Learn and teach logistic regression by watching it work."))
    tools = (
        f"Python {platform.python_version()}, NumPy {np.__version__}, Qt {qVersion()} (PySide6)\n"
        "pyqtgraph, ContourPy, Pygments, ziamath, STIX Two Math"
    )
    credits = dict.fromkeys(each.credit for each in examples().values() if each.credit)
    return column(
        row(picture, column(name, purpose, spacing=2), None, spacing=14, margins=(6, 4, 6, 8)),
        card(tr("Made with"), label(tools)),
        card(tr("Example data"), *map(label, credits)),
    )
