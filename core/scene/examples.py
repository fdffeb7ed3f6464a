"""The built-in scenes."""

from dataclasses import replace
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from ..base.errors import LabError
from ..base.language import source_text, tr
from ..model.api import UNLABELLED
from .dataset import ClassData, Dataset, Reopening
from .point_edits import add_points
from .scene import Point, Scene

EXAMPLES = ("lab", "textbook", "people", "iris", "wine")

_LAB_POINTS = [(1, 2, 1), (5, 3, 2), (0, 0, 0), (1, 0, 0)]


def example(name: str) -> Scene:
    if name == "people":
        columns, values = _table("people.csv")
        scene = _scene(name, columns, values, [UNLABELLED] * len(values))
        return replace(scene, points=(Point("v", (66.0, 640.0, 44.0)),), selected=0)
    columns, cells = _table("lab.csv" if name == "textbook" else f"{name}.csv")
    if name == "textbook":
        cells[11, 1] = "-2.06"
    scene = _scene(name, columns[:-1], cells[:, :-1], cells[:, -1].tolist())
    return scene if name in ("iris", "wine") else replace(add_points(scene, _LAB_POINTS), selected=0)


def no_such_source(name: str) -> LabError:
    return LabError(
        tr("There is no file “{name}”. The built-ins are: {names}.", name=name, names=", ".join(EXAMPLES))
    )


def is_built_in(data: Dataset) -> bool:
    """Whether the data began as a built-in. A user's file may have the same name."""
    return data.name in EXAMPLES and data.origin is None


def differs_from_built_in(data: Dataset) -> bool:
    """Whether any class is not one of the built-in's, or all of them as one group."""
    original = {c.name: c.values for c in example(data.name).data.classes}
    original.setdefault(UNLABELLED, np.concatenate(list(original.values())))
    return any(c.definition or not np.array_equal(c.values, original.get(c.name, ())) for c in data.classes)


def data_title(data: Dataset) -> str:
    title = example_title(data.name) if is_built_in(data) else data.name
    return tr("{name} (edited)", name=title) if data.edited else title


def data_description(data: Dataset) -> str:
    """What the samples are now."""
    if data.edited:
        return tr(
            "These data began as “{name}”, but samples or classes have been changed since.", name=data.name
        )
    if not is_built_in(data):
        return data.description
    text = example_description(data.name)
    names = tuple(map(source_text, data.names))
    if names == example(data.name).data.names:
        return text
    if names == (UNLABELLED,):
        return f"{text} {tr('Here the classes are taken as one group.')}"
    return f"{text} {tr('Here only these classes are used: {names}.', names=', '.join(data.names))}"


def example_title(name: str) -> str:
    return {
        "lab": tr("The Lab"),
        "textbook": tr("The Textbook"),
        "people": tr("Five People"),
        "iris": tr("Iris"),
        "wine": tr("Wine"),
    }[name]


def example_description(name: str) -> str:
    return {
        "lab": tr(
            "The lab's three classes of ten samples, after Duda, Hart and Stork, Pattern Classification, "
            "chapter 2. Class 2's second sample keeps the lab's x2 = −0.206; the book prints −2.06."
        ),
        "textbook": tr(
            "Three classes of ten samples as printed in Duda, Hart and Stork, Pattern Classification, "
            "chapter 2. Class 2's second sample has the book's x2 = −2.06; the lab uses −0.206."
        ),
        "people": tr("The worked example: five people's height, score and age, as one group."),
        "iris": tr(
            "Three species of iris, measured by Edgar Anderson and published by R. A. Fisher (1936). "
            "scikit-learn's copy."
        ),
        "wine": tr(
            "Three cultivars of wine, analysed by M. Forina and colleagues (PARVUS). "
            "scikit-learn's copy, from the UCI repository."
        ),
    }[name]


def _table(file: str) -> tuple[tuple[str, ...], NDArray[np.str_]]:
    text = (files("mahalanobis_lab.assets") / "data" / file).read_text(encoding="utf-8")
    header, *rows = (line.split(",") for line in text.splitlines() if not line.startswith("#"))
    return tuple(header), np.array(rows)


def _scene(name: str, columns: tuple[str, ...], cells: NDArray[np.str_], labels: list[str]) -> Scene:
    rows = {label: np.flatnonzero(np.array(labels) == label) for label in set(labels)}
    classes = [ClassData(label, cells[own].astype(float), own + 1) for label, own in rows.items()]
    data = Dataset.of(name, columns, classes, example_description(name))
    return Scene.of(replace(data, reopening=Reopening(name)))
