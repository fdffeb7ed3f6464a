"""A slider for each class's prior. The others give way, so that the sum stays 1."""

from functools import partial

from PyQt6.QtWidgets import QGridLayout

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.table import shown
from mahalanobis_lab.core.base.typed_numbers import parse_number
from mahalanobis_lab.core.model.priors import resolve_priors, with_prior
from mahalanobis_lab.core.model.settings import Priors
from mahalanobis_lab.core.scene.scene import Scene

from ...common.memo import Memo
from ...common.style import shortened
from ...rendering.icons import class_icon
from ..state.store import Store
from ..widgets.controls import Choice, GestureSlider, NumberField
from ..widgets.labels import label, show_text, tip
from ..widgets.layouts import button, column, empty, row
from ..widgets.store_widget import StoreWidget


class PriorSliders(StoreWidget):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.sliders: list[GestureSlider] = []
        self.fields: list[NumberField] = []
        self._grid, self._built = QGridLayout(), Memo[None]()
        self._grid.setVerticalSpacing(3)
        self.message = label(wrap=True)
        self.by_counts = button(
            tr("By counts"), tr("Each class's share of the samples."), partial(self._set, "counts")
        )
        self.equal = button(tr("Equal"), tr("The same prior for every class."), partial(self._set, "equal"))
        heading = row(label(tr("Priors"), bold=True), None, self.by_counts, self.equal)
        self.setLayout(column(heading, self._grid, self.message))

    def wanted(self) -> bool:
        return len(self.store.scene.data.classes) > 1

    def inputs(self) -> tuple[object, ...]:
        return self.store.model.priors.tobytes(), self.store.scene.settings.priors, self.store.scene.data

    def refresh(self) -> None:
        scene, style = self.store.scene, self.store.style
        self._built.get((style, *((c.name, c.style, c.colour) for c in scene.data.classes)), self._build)
        for slider, field, prior in zip(
            self.sliders, self.fields, self.store.model.priors.tolist(), strict=True
        ):
            slider.show_fraction(prior)
            field.setText(shown(prior, 4))
        uncounted = scene.settings.priors == "counts" and min(self.store.model.counts) == 0
        show_text(
            self.message, tr("The priors are equal while a class has no samples.") * uncounted, style.muted
        )

    def _build(self) -> None:
        empty(self._grid)
        self.sliders, self.fields = [], []
        for index, data in enumerate(self.store.scene.data.classes):
            mark = label()
            field = NumberField(tr("Prior of class {name}", name=data.name), partial(self._typed, index))
            mark.setPixmap(class_icon(data, self.store.style).pixmap(14, 14))
            slider = GestureSlider(self.store, tr("Change Priors"), partial(_with_prior, self.store, index))
            slider.setToolTip(
                tip(tr("A higher prior adds ln P(ω) to the class's score, so its region grows."))
            )
            for other_index, part in enumerate((mark, label(shortened(data.name, 14)), slider, field)):
                self._grid.addWidget(part, index, other_index)
            self.sliders.append(slider)
            self.fields.append(field)

    def _typed(self, index: int, text: str) -> None:
        try:
            self.store.apply(
                tr("Change Priors"), lambda scene: _with_prior(self.store, index, scene, parse_number(text))
            )
        except LabError as error:
            self.store.count_refusal()
            show_text(self.message, str(error), self.store.style.warning)

    def _set(self, priors: Priors) -> None:
        self.store.edit(tr("Change Priors"), lambda scene: scene.with_settings(priors=priors))


class OnePrior(StoreWidget):
    """The same in one row, for a tab that has no room for all the sliders."""

    def __init__(self, store: Store, only_presenting: bool = False) -> None:
        super().__init__(store)
        self._only_presenting = only_presenting
        self.target = Choice(tr("Class"), "", lambda _: self.refresh())
        self.slider = GestureSlider(
            store, tr("Change Priors"), lambda s, p: _with_prior(store, self.target.value, s, p)
        )
        self.value = label()
        self.value.setFixedWidth(self.fontMetrics().horizontalAdvance("0.00001"))
        self.setLayout(row(label(tr("Prior of")), self.target, self.slider, self.value))

    def wanted(self) -> bool:
        return len(self.store.scene.data.classes) > 1 and (
            self.store.mode.presenting or not self._only_presenting
        )

    def inputs(self) -> tuple[object, ...]:
        return (self.store.model,)

    def refresh(self) -> None:
        priors = self.store.model.priors
        self.target.offer_classes(self.store.scene, self.store.style, self.target.currentIndex())
        self.slider.show_fraction(priors[self.target.value])
        self.value.setText(shown(float(priors[self.target.value]), 3))


def _with_prior(store: Store, index: int, scene: Scene, value: float) -> Scene:
    # From the gesture's start, so that a slider taken to 1 and back gives the others their ratios again.
    start = store.gesture_start
    return scene.with_settings(
        priors=with_prior(resolve_priors(start.settings.priors, store.model.counts), index, value)
    )
