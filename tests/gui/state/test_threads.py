"""Every thread that computes holds BLAS to one thread of its own."""

import threading
from types import SimpleNamespace

from engine.maths import shortcuts
from engine.worker import Worker
from tests.gui.user import wait_until


def test_workers_and_their_helpers_each_set_the_limit(qapp, monkeypatch):
    limited, seen = {}, []
    blas = SimpleNamespace(limit=lambda limits: limited.update({threading.get_ident(): limits}))
    monkeypatch.setattr(shortcuts, "_blas", lambda: blas)

    def own_limit(*_):
        return limited.get(threading.get_ident())

    with shortcuts._threads.__wrapped__() as helpers:
        assert helpers.submit(own_limit).result() == 1
    limited.clear()
    worker = Worker()
    worker.submit("limit", own_limit, seen.append)
    wait_until(lambda: seen)
    worker.stop()
    assert seen == [1]
