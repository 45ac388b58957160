"""Shows the newest notice, in room that nothing else uses."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QMenuBar, QProgressBar, QWidget

from engine.messages import tr
from gui.bars.message import STRIP_HEIGHT, Message
from gui.look import theme
from gui.look.icons import icon
from gui.notices import Notices
from gui.widgets.basic import Frame, button, icon_button, label, row, set_tone

GAP = 16


class NoticeBar(Frame):
    """Its place is beside the menus, or in the status line if the window shows no menus."""

    def __init__(self, notices: Notices, parent: QWidget) -> None:
        super().__init__("note", parent)
        self._notices = notices
        self._icon, self.message = label(), Message()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(160)
        self.buttons = [button("", partial(self._press, n), small=True) for n in range(2)]
        self.close_button = icon_button("close", tr("Dismiss"), self._close)
        layout = row(
            self._icon,
            self.message,
            self.message.more,
            self._bar,
            *self.buttons,
            self.close_button,
            margins=(8, 0, 3, 0),
            spacing=8,
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._poll = QTimer(self, interval=100)
        self._poll.timeout.connect(self._show_progress)
        notices.changed.connect(self._show)
        self._show()

    def stand_beside(self, menus: QMenuBar) -> None:
        menus.setMinimumHeight(theme.current().px(STRIP_HEIGHT))
        menus.installEventFilter(self)
        self.setParent(menus)
        self._show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._place()
        return False

    def _show(self) -> None:
        notice, look = self._notices.current, theme.current()
        self.setVisible(notice is not None)
        if notice and notice.progress:
            self._poll.start()
        else:
            self._poll.stop()
        if notice is None:
            return
        set_tone(self, notice.tone)
        pictures = {"info": ("info", look.link), "success": ("check", look.success)}
        picture = icon(*pictures.get(notice.tone, ("warning", look.warning)))
        self._icon.setPixmap(picture.pixmap(look.px(18)))
        self.message.setText(notice.text)
        self._bar.setVisible(notice.progress is not None)
        self.close_button.setVisible(notice.progress is None)
        for index, each in enumerate(self.buttons):
            each.setVisible(index < len(notice.buttons))
            if index < len(notice.buttons):
                each.setText(notice.buttons[index][0])
                each.setAccessibleName(each.text())
        self._show_progress()
        self._place()

    def _place(self) -> None:
        menus, layout = self.parentWidget(), self.layout()
        if isinstance(menus, QMenuBar) and layout:
            layout.invalidate()
            left = menus.actionGeometry(menus.actions()[-1]).right() + GAP
            right = menus.width() - 6
            width = min(layout.sizeHint().width(), right - left)
            self.setGeometry(right - width, 1, width, menus.height() - 1)
            layout.activate()

    def _show_progress(self) -> None:
        if (notice := self._notices.current) and notice.progress:
            self._bar.setValue(round(100 * notice.progress()))

    def _press(self, index: int) -> None:
        if notice := self._notices.current:
            self._notices.dismiss(notice)
            notice.buttons[index][1]()

    def _close(self) -> None:
        if notice := self._notices.current:
            self._notices.dismiss(notice)
            if notice.closed:
                notice.closed()
