import gc
import os
import sys

import pytest
from threadpoolctl import threadpool_limits

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = "en"  # `fit` would speak the language of whoever runs the tests.
if sys.platform == "win32":
    # There the offscreen platform finds no fonts by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + r"\Fonts")

# What is imported stays to the end, and searching it for garbage would take seconds.
gc.disable()


def pytest_collection_finish():
    gc.freeze()
    gc.enable()


@pytest.fixture(autouse=True, scope="session")
def _one_blas_thread():
    """As the app runs."""
    import numpy  # noqa: F401

    with threadpool_limits(1):
        yield


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    """No test sees or touches the real preferences and unsaved work."""
    monkeypatch.setenv("LOGITLAB_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
