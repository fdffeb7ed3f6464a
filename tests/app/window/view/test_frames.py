"""When the window paints."""

from reference import random_groups, scene_of


def counted_frames(app):
    frames, plotter = [], app.window.view.plotter
    plotter.render_window.AddObserver("StartEvent", lambda *_: frames.append(plotter.size()))
    return frames


def test_a_legend_that_grows_by_lines_costs_one_frame(app):
    app.rest()
    before, frames = app.window.view.height(), counted_frames(app)
    app.store.open(scene_of(random_groups(0, classes=40)))
    app.qtbot.waitUntil(lambda: bool(frames))
    app.settle()
    assert [size.height() for size in frames] == [app.window.view.height()]
    assert app.window.view.height() < before - 30


def test_painting_goes_on_after_a_layer_has_failed(app, monkeypatch):
    def fail_once(frame):
        monkeypatch.undo()
        raise RuntimeError

    app.rest()
    frames = counted_frames(app)
    monkeypatch.setattr(app.window.view.scene_renderer, "show", fail_once)
    with app.qtbot.captureExceptions() as errors:
        app.store.select(1)
        app.qtbot.waitUntil(lambda: bool(frames))
    assert len(errors) == 1
