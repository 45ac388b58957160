"""Drives the real window with mouse and key events."""

import gc
import time

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt, QThread
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from gui.window import MainWindow

LEFT, RIGHT, MIDDLE = Qt.LeftButton, Qt.RightButton, Qt.MiddleButton


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the window never got there"
        QApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.DeferredDelete)
        time.sleep(0.001)  # Frees the GIL for the workers, as Qt's own loop does.


class User:
    def __init__(self, language="en"):
        self.window = MainWindow(language)
        self.session = self.window.session
        self.window.resize(1366, 768)
        self.window.show()
        self.activate()
        self.settle()

    @property
    def bench(self):
        return self.window.workbench

    @property
    def plot(self):
        return self.bench.data_plot

    @property
    def points(self):
        return self.session.problem.points

    def part(self, panel, index=0):
        cards = (self.bench.cost_card, self.bench.tabbed_card, self.bench.lower_card)
        return next(card.pages[panel].parts[index] for card in cards if panel in card.pages)

    def activate(self):
        self.window.activateWindow()
        wait_until(self.window.isActiveWindow)

    def settle(self):
        """Until training has stopped, and the window shows everything."""
        QApplication.processEvents()
        wait_until(lambda: self.window.driver.settled and not self.window.files.tasks.running)

    def frame(self):
        """Until the next frame, whether training or not."""
        frames = []
        connection = self.window.driver.frame.connect(lambda: frames.append(1))
        self.window.driver.touch()
        wait_until(lambda: frames)
        self.window.driver.disconnect(connection)

    def pixel(self, x, y, plot=None):
        return (plot or self.plot).viewport_map.point(x, y).toPoint()

    def click(self, x, y, button=LEFT, modifier=Qt.NoModifier, plot=None):
        plot = plot or self.plot
        QTest.mouseClick(plot.viewport(), button, modifier, self.pixel(x, y, plot))

    def hover(self, x, y, plot=None):
        plot = plot or self.plot
        QTest.mouseMove(plot.viewport(), self.pixel(x, y, plot) + QPoint(1, 0))
        QTest.mouseMove(plot.viewport(), self.pixel(x, y, plot))
        self.frame()

    def drag(self, *places, button=LEFT, modifier=Qt.NoModifier, plot=None, each=None):
        plot = plot or self.plot
        pixels = [self.pixel(*place, plot) for place in places]
        self.drag_pixels(plot.viewport(), pixels, button, modifier, each)

    def drag_pixels(self, widget, pixels, button=LEFT, modifier=Qt.NoModifier, each=None):
        QTest.mousePress(widget, button, modifier, pixels[0])
        for pixel in pixels[1:]:
            QTest.mouseMove(widget, pixel)
            if each:
                each()
        QTest.mouseRelease(widget, button, modifier, pixels[-1])

    def slide(self, slider, *shares, each=None):
        width, down = slider.width() - 18, slider.height() // 3
        self.drag_pixels(slider, [QPoint(9 + round(s * width), down) for s in shares], each=each)

    def press(self, button):
        assert button.isVisible() and button.isEnabled()
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        self.frame()

    def key(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(sequence))
            self.frame()

    def type(self, field, text):
        assert field.isVisible() and field.isEnabled()
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key_Delete)
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key_Return)
        self.frame()

    def choose(self, choices, text):
        assert choices.isEnabled() and choices.findText(text) >= 0
        choices.setCurrentIndex(choices.findText(text))
        choices.activated.emit(choices.currentIndex())
        self.frame()

    def unfold(self):
        self.bench.sidebar.unfold(self.bench.sidebar.folds)
        self.frame()
        return self.bench.sidebar

    def menu(self, *titles):
        """Choose from the menu bar, such as "File", "Save"."""
        actions = self.window.menuBar().actions()
        for title in titles:
            action = next(each for each in actions if each.text().replace("&", "") == title)
            menus = {menu.menuAction(): menu for menu in self.window.findChildren(QMenu)}
            if menu := menus.get(action):
                menu.aboutToShow.emit()
                actions = menu.actions()
        assert action.isEnabled()
        action.trigger()
        QApplication.processEvents()

    def example(self, title):
        self.menu("File", "Examples", title)
        self.settle()

    def train(self, steps=None):
        """At full speed: this many more steps, or until converged."""
        stop_at = None if steps is None else self.session.step + steps
        self.session.set_view(speed="max", stop_at=stop_at)
        if not self.session.playing:
            self.key("Space")
        self.settle()

    def leave(self):
        """Without any question, and with no thread left behind."""
        self.window.shut_down()
        leaked = [thread for thread in self.window.findChildren(QThread) if thread.isRunning()]
        self.window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.DeferredDelete)
        # Each plot leaves menus of pyqtgraph's as garbage, and every new style sheet visits them.
        gc.collect(2 if len(QApplication.topLevelWidgets()) > 150 else 1)
        assert not leaked
