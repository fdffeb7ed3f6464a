"""The model's settings: priors, losses, covariance, estimator, scale, units and features."""

from collections.abc import Sequence
from functools import partial

from PyQt6.QtWidgets import QFormLayout

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.table import shown
from mahalanobis_lab.core.base.typed_numbers import parse_number
from mahalanobis_lab.core.model.settings import covariance_choices, estimator_choices, scale_choices
from mahalanobis_lab.core.scene.cautions import feature_notes
from mahalanobis_lab.core.scene.data_edits import use_columns
from mahalanobis_lab.core.scene.scene import Scene

from ..state.store import Store
from ..widgets.check_list import CheckList
from ..widgets.controls import Choice, NumberField
from ..widgets.labels import label, show_text, tip
from ..widgets.layouts import column, row
from ..widgets.part import Part
from ..widgets.store_widget import StoreWidget
from .losses import LossEditor
from .priors import PriorSliders


class ModelTab(StoreWidget):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.priors, self.losses = PriorSliders(store), LossEditor(store)
        names = {"covariance": tr("Covariance"), "estimator": tr("Estimator"), "scale": tr("Scale")}
        self.choices = {
            setting: Choice(name, "", partial(self._set, setting)) for setting, name in names.items()
        }
        hint = tr("Multiply one feature, as a change of unit would. Euclidean decisions change; D does not.")
        self.unit_feature = Choice(tr("Unit"), hint, lambda _: self.refresh())
        self.unit_factor = NumberField(tr("Unit factor"), self._unit_typed)
        self.unit_factor.setToolTip(tip(hint))
        self.features = CheckList(tr("Features"), max_rows=4)
        self.features.setToolTip(tip(tr("Two features give a flat view, and one gives density curves.")))
        self.features.chosen.connect(
            lambda chosen: store.edit(tr("Choose Features"), lambda s: use_columns(s, chosen))
        )
        self.note = label(wrap=True)
        form = QFormLayout()
        form.setVerticalSpacing(5)
        for setting, name in names.items():
            form.addRow(label(name), self.choices[setting])
        form.addRow(label(tr("Unit")), row(self.unit_feature, label("×"), self.unit_factor, None))
        form.addRow(label(tr("Features")), self.features)
        self.setLayout(
            column(
                Part(("priors",), self.priors),
                Part(("losses",), self.losses),
                Part(("priors",), form, self.note),
                None,
                margin=8,
            )
        )

    def inputs(self) -> tuple[object, ...]:
        scene, settings = self.store.scene, self.store.scene.settings
        return (
            scene.data.columns,
            self.store.mode.moving or (scene.data, scene.points),
            scene.columns,
            settings.covariance,
            settings.estimator,
            settings.scale,
            settings.units,
        )

    def refresh(self) -> None:
        scene = self.store.scene
        options: dict[str, Sequence[tuple[str, str, str]]] = {
            "covariance": covariance_choices(),
            "estimator": estimator_choices(),
            "scale": scale_choices(),
        }
        for setting, choice in self.choices.items():
            current = getattr(scene.settings, setting)
            choice.offer(options[setting], current)
            choice.setToolTip(tip(next(hint for value, _, hint in options[setting] if value == current)))
        self.unit_feature.offer([(name, name) for name in scene.features], self.unit_feature.value)
        self.unit_factor.setText(shown(dict(scene.settings.units).get(self.unit_feature.value, 1.0), 12))
        for part in (self.unit_feature, self.unit_factor):
            part.setEnabled(scene.settings.scale == "none")  # rescaling removes any unit
        self.features.offer(scene.data.columns, scene.columns)
        show_text(self.note, " ".join(feature_notes(scene, self.store.model)), self.store.style.warning)

    def _set(self, setting: str, value: str) -> None:
        self.store.edit(tr("Change the Model"), lambda scene: scene.with_settings(**{setting: value}))

    def _unit_typed(self, text: str) -> None:
        def change(scene: Scene) -> Scene:
            units = {
                **dict(scene.settings.units),
                self.unit_feature.value: parse_number(text),
            }
            return scene.with_settings(units=tuple(pair for pair in units.items() if pair[1] != 1))

        self.store.edit(tr("Change a Unit"), change)
