import gc

import pytest

from gui.look import language
from tests.gui.user import User

pytest.register_assert_rewrite("tests.gui.anything")


@pytest.fixture(scope="session")
def _fusion(qapp):
    qapp.setStyle("Fusion")


@pytest.fixture
def new_user(qtbot, qapp, _fusion):
    """Opens windows. qtbot fails the test on any exception in a slot, and on any Qt warning."""
    gc.disable()  # As in the app: a collection in a worker thread would crash Qt.
    users = []

    def open_window(language="en"):
        users.append(User(language))
        return users[-1]

    yield open_window
    for user in users:
        user.leave()
    language.apply("en")
    qapp.setStyleSheet("")  # The next window is built as at a start, which is also quicker.
    gc.enable()


@pytest.fixture
def user(new_user):
    return new_user()
