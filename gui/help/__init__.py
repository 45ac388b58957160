"""The Help pages."""

from PySide6.QtWidgets import QDialog, QWidget

from engine.messages import tr
from gui.help.about import about_page
from gui.help.keys import keys_page
from gui.help.sheet import formula_sheet
from gui.look.appearance import Appearance
from gui.widgets.basic import button, column, holder, row, scroll_area
from gui.widgets.dialogs import Dialog

# Left free around a page, for the desktop's title bar and task bar.
SCREEN_MARGIN = 60


def show_help(window: QWidget, appearance: Appearance, page: str) -> QDialog:
    """Beside the work, which goes on. A page that is open already is made anew."""
    title, make = {
        "formulas": (tr("Formula sheet"), formula_sheet),
        "keys": (tr("Mouse and keys"), keys_page),
        "about": (tr("About Logit Lab"), about_page),
    }[page]
    for earlier in window.findChildren(QDialog, f"help-{page}"):
        earlier.close()
    dialog = Dialog(window, title)
    dialog.setObjectName(f"help-{page}")
    # Its words and colours would be those of the old language and theme.
    appearance.changed.connect(dialog.close)
    contents = holder(make(), "scrolled")
    scroll = scroll_area(contents, name=title)
    close = button(tr("Close"), dialog.close)
    dialog.setLayout(column(scroll, row(None, close), margins=(10, 10, 10, 8)))
    dialog.ensurePolished()
    wanted = contents.sizeHint()
    if contents.hasHeightForWidth():
        wanted.setHeight(contents.heightForWidth(wanted.width()))
    room = window.screen().availableSize()
    dialog.resize(
        min(wanted.width() + 34, room.width() - SCREEN_MARGIN // 3),
        min(wanted.height() + close.sizeHint().height() + 28, room.height() - SCREEN_MARGIN),
    )
    dialog.show()
    return dialog
