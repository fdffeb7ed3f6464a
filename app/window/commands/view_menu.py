"""The View menu."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PyQt6.QtWidgets import QInputDialog, QMenu, QWidget

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import LANGUAGES, tr
from mahalanobis_lab.core.geometry.true_view import true_view
from mahalanobis_lab.core.geometry.viewport import including
from mahalanobis_lab.core.scene.levels import parse_levels
from mahalanobis_lab.core.scene.scene import LAB_CAMERA, Camera

from ...common.style import shortened
from ..state.animator import Animator
from ..state.preferences import SYSTEM, preference
from ..state.store import Store
from ..view.moves import toggle_hills
from ..view.scene_view import SceneView
from ..widgets.labels import tip
from .actions import Actions


def add_view_menu(actions: Actions, view: SceneView, animator: Animator) -> QMenu:
    store, menu = view.store, actions.menu(tr("&View"))

    def solid() -> bool:
        return len(store.scene.columns) > 2

    def several() -> bool:
        return len(store.scene.data.classes) > 1

    def switch(
        host: QMenu, field: str, text: str, keys: str, hint: str, enabled: Callable[[], bool] | None = None
    ) -> None:
        def is_on() -> bool:
            return bool(getattr(store.scene.view, field))

        actions.add(
            host,
            field,
            text,
            lambda: store.edit_view(text, **{field: not is_on()}),
            keys,
            hint,
            is_on,
            enabled,
        )

    _add_cameras(actions, menu, view, animator, solid)
    geometry = actions.menu(
        tr("Geometry"), menu, "geometry", tr("More shells, principal axes, and what D measures.")
    )
    actions.add(
        geometry,
        "levels",
        tr("Shell Levels…"),
        partial(_ask_levels, view, store),
        hint=tr("Shells at any D, or at any coverage."),
    )
    switch(
        geometry,
        "principal_axes",
        tr("Principal Axes"),
        "",
        tr("Σ's eigenvectors; each semi-axis is D times √eigenvalue."),
    )
    switch(
        geometry,
        "rulers",
        tr("Rulers"),
        "",
        tr("From each mean to the selected point, with a tick at each shell."),
        lambda: len(store.scene.columns) > 1,
    )
    switch(
        geometry,
        "mean_lines",
        tr("Lines to the Means"),
        "Ctrl+L",
        tr("The lengths that the Euclidean rule compares."),
    )
    switch(
        geometry,
        "point_shells",
        tr("Shells Through the Point"),
        "",
        tr("Each class's shell through the selected point: all of it is equally far from that class."),
        lambda: len(store.scene.columns) > 1,
    )
    switch(
        geometry,
        "equal_axes",
        tr("Equal Axes"),
        "",
        tr("One scale for all axes, however much their ranges differ."),
        lambda: store.space.uneven,
    )
    actions.add(
        geometry,
        "hills",
        tr("Hills"),
        partial(toggle_hills, store),
        hint=tr("Each class's p(x|ω)P(ω) as a hill above the regions."),
        ticked=lambda: store.space.has_hills,
        enabled=lambda: len(store.scene.columns) == 2,
    )
    menu.addSeparator()
    switch(
        menu,
        "boundaries",
        tr("Boundaries"),
        "Ctrl+B",
        tr(
            "The territory of the selected point's class, or any of the surfaces on which the decision changes."
        ),
        lambda: solid() and several(),
    )
    actions.add(
        menu,
        "slice",
        tr("Slice"),
        lambda: _toggle_slice(store),
        "Ctrl+K",
        tr("A plane through the selected point, coloured by decision. Clicks land on it."),
        ticked=lambda: store.scene.view.slice != "off" if solid() else store.scene.view.regions and several(),
        enabled=lambda: solid() or several(),
    )
    switch(
        menu,
        "compare",
        tr("Compare Rules"),
        "",
        tr("The rules' slices side by side, and where they disagree."),
        several,
    )
    actions.add(
        menu,
        "whiten",
        tr("Whiten"),
        animator.toggle_whitening,
        hint=tr("Morph space until one class is a sphere. There, its D is plain distance."),
        ticked=lambda: store.scene.view.whitened_class is not None,
    )
    menu.addSeparator()
    return menu


def add_preference_menus(
    actions: Actions, menu: QMenu, theme: Callable[[str], None], language: Callable[[str], None]
) -> None:
    menus = (
        ("theme", tr("Theme"), {"light": tr("Light"), "dark": tr("Dark")}, theme),
        ("language", "Language · 语言", LANGUAGES, language),
    )
    for name, title, options, choose in menus:
        submenu = actions.menu(title, menu)
        for value, text in {SYSTEM: tr("Follow the System"), **options}.items():
            actions.add(
                submenu,
                f"{name} {value}",
                text,
                partial(choose, value),
                ticked=partial(_is_preferred, name, value),
            )


def _is_preferred(name: str, value: str) -> bool:
    return preference(name) == value


def _add_cameras(
    actions: Actions, menu: QMenu, view: SceneView, animator: Animator, solid: Callable[[], bool]
) -> None:
    cameras = actions.menu(
        tr("Camera"), menu, "camera", tr("Look from a set direction. Drag the view to orbit freely.")
    )
    presets = {
        "home": (tr("Starting View"), Camera()),
        "lab view": (tr("The Lab's View (−37.5°, 30°)"), LAB_CAMERA),
        "top": (tr("Top"), Camera.at(0.0, 90.0)),
        "front": (tr("Front"), Camera.at(0.0, 0.0)),
        "side": (tr("Side"), Camera.at(90.0, 0.0)),
    }
    for number, (name, (text, camera)) in enumerate(presets.items()):
        actions.add(
            cameras,
            name,
            text,
            partial(animator.camera_to, camera),
            f"Ctrl+{number}",
            enabled=(lambda: view.store.space.is_solid) if number else None,
        )

    actions.add(
        cameras,
        "true view",
        tr("True View"),
        partial(_turn_to_true_view, view.store, animator),
        "Ctrl+5",
        tr("Turn until the outlines of the selected point's two best classes show its D exactly."),
        enabled=lambda: solid() and view.store.scene.selected is not None,
    )
    actions.add(cameras, "fit", tr("Fit Everything"), partial(_fit_everything, view, animator), "Ctrl+F")


def _turn_to_true_view(store: Store, animator: Animator) -> None:
    camera, classes = true_view(store.scene, store.model, store.space)
    if not classes:
        raise LabError(tr("No shell is showing."))
    animator.camera_to(camera)
    names = ", ".join(shortened(store.model.names[k]) for k in classes)
    if store.space.is_projection:
        store.remarked.emit(
            tr("From here the point's place among the shadows of {names} is exact.", names=names)
        )
    else:
        store.remarked.emit(
            tr("From here the point's place among the outlines of {names} is exact.", names=names)
        )


def _fit_everything(view: SceneView, animator: Animator) -> None:
    frame = view.frame
    camera = Camera.at(frame.scene.camera.azimuth, frame.scene.camera.elevation)
    shown = np.vstack([frame.points, frame.classes.marks])
    animator.camera_to(including(camera, view.viewport_of(camera), shown))


def _toggle_slice(store: Store) -> None:
    view = store.scene.view
    if len(store.scene.columns) > 2:
        store.edit_view(tr("Slice"), slice="y" if view.slice == "off" else "off")
    else:
        store.edit_view(tr("Slice"), regions=not view.regions)


def _ask_levels(parent: QWidget, store: Store) -> None:
    text, prompt = (
        ", ".join(f"{level:.7g}" for level in store.scene.view.levels),
        tr("Values of D, or coverages such as 95%:"),
    )
    question = prompt
    while True:
        text, accepted = QInputDialog.getText(parent, tr("Shell Levels"), question, text=text)
        if not accepted:
            return
        try:
            levels = parse_levels(text, len(store.scene.columns))
        except LabError as error:
            question = tip(f"{error} {prompt}")
        else:
            store.edit_view(tr("Shell Levels"), levels=levels, hidden_levels=())
            return
