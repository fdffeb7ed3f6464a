"""The built-in scenes."""

from dataclasses import replace
from importlib.resources import files

import numpy as np

from .api import UNLABELLED
from .arrays import Floats
from .dataset import ClassData, Dataset
from .errors import LabError
from .language import tr
from .point_edits import add_points
from .scene import Point, Scene

EXAMPLES = ("lab", "textbook", "people", "iris", "wine")

_LAB_POINTS = [(1, 2, 1), (5, 3, 2), (0, 0, 0), (1, 0, 0)]


def example(name: str) -> Scene:
    if name == "people":
        columns, values = _table("people.csv")
        scene = _scene(name, columns, values, np.zeros(len(values)), [UNLABELLED])
        return replace(scene, points=(Point("v", (66.0, 640.0, 44.0)),), selected=0)
    if name in ("iris", "wine"):
        from sklearn import datasets  # takes over a second

        bunch = datasets.load_iris() if name == "iris" else datasets.load_wine()
        return _scene(name, tuple(bunch.feature_names), bunch.data, bunch.target, bunch.target_names.tolist())
    columns, values = _table("lab.csv")
    if name == "textbook":
        values[11, 1] = -2.06
    scene = _scene(name, columns[:3], values[:, :3], values[:, 3] - 1, ["1", "2", "3"])
    return replace(add_points(scene, _LAB_POINTS), selected=0)


def no_such_source(name: str) -> LabError:
    return LabError(
        tr("There is no file “{name}”. The built-ins are: {names}.", name=name, names=", ".join(EXAMPLES))
    )


def data_title(data: Dataset) -> str:
    return example_title(data.name) if data.name in EXAMPLES else data.name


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


def _table(file: str) -> tuple[tuple[str, ...], Floats]:
    header, *lines = (
        (files("mahalanobis_lab.assets") / "data" / file).read_text(encoding="utf-8").splitlines()
    )
    return tuple(header.split(",")), np.loadtxt(lines, delimiter=",")


def _scene(name: str, columns: tuple[str, ...], values: Floats, codes: Floats, names: list[str]) -> Scene:
    classes = [
        ClassData(label, values[codes == code], np.flatnonzero(codes == code) + 1)
        for code, label in enumerate(names)
    ]
    return Scene.of(Dataset.of(name, columns, classes, example_description(name)))
