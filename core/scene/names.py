"""The built-in data's column and class names, in the user's language."""

from dataclasses import replace

from ..base.language import tr
from .dataset import Dataset
from .examples import EXAMPLES
from .scene import Scene


def local_names() -> dict[str, str]:
    """Translations of class names must keep their order, which priors and ties depend on."""
    return {
        "all": tr("all"), "cloud": tr("cloud"), "group": tr("group"), "sum": tr("sum"),
        "healthy": tr("healthy"), "ill": tr("ill"),
        "height": tr("height"), "score": tr("score"), "age": tr("age"),
        "setosa": tr("setosa"), "versicolor": tr("versicolor"), "virginica": tr("virginica"),
        "sepal length (cm)": tr("sepal length (cm)"), "sepal width (cm)": tr("sepal width (cm)"),
        "petal length (cm)": tr("petal length (cm)"), "petal width (cm)": tr("petal width (cm)"),
        "class_0": tr("class_0"), "class_1": tr("class_1"), "class_2": tr("class_2"),
        "alcohol": tr("alcohol"), "malic_acid": tr("malic_acid"), "ash": tr("ash"),
        "alcalinity_of_ash": tr("alcalinity_of_ash"), "magnesium": tr("magnesium"),
        "total_phenols": tr("total_phenols"), "flavanoids": tr("flavanoids"),
        "nonflavanoid_phenols": tr("nonflavanoid_phenols"), "proanthocyanins": tr("proanthocyanins"),
        "color_intensity": tr("color_intensity"), "hue": tr("hue"), "proline": tr("proline"),
        "od280/od315_of_diluted_wines": tr("od280/od315_of_diluted_wines"),
    }  # fmt: skip


def localised_data(data: Dataset) -> Dataset:
    names = local_names()
    classes = tuple(replace(c, name=names.get(c.name, c.name)) for c in data.classes)
    return replace(data, columns=tuple(names.get(name, name) for name in data.columns), classes=classes)


def localised_if_built_in(scene: Scene, source: str) -> Scene:
    """A user's file keeps its own names."""
    return localised(scene) if source in EXAMPLES else scene


def localised(scene: Scene) -> Scene:
    """Of a built-in scene whose view names no class."""
    units = tuple((local_names().get(name, name), by) for name, by in scene.settings.units)
    return replace(scene, data=localised_data(scene.data)).with_settings(units=units)
