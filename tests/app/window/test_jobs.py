"""Jobs that a frame waits for."""

import threading

from mahalanobis_lab.app.window.state import jobs


def test_the_jobs_of_one_change_share_one_wait(app, qtbot, monkeypatch):
    gate, waits, delivered, wait = threading.Event(), [], [], jobs.wait
    monkeypatch.setattr(
        jobs, "wait", lambda futures, seconds: (waits.append(seconds), wait(futures, seconds))
    )

    def start():
        jobs.Background(app.window).start(lambda _: gate.wait(30), delivered.append, 0.05)

    app.rest()
    start()
    start()
    qtbot.wait(5)
    start()
    gate.set()
    qtbot.waitUntil(lambda: delivered == [True] * 3)
    assert waits[0] == waits[2] == 0.05 and waits[1] < 0.02
