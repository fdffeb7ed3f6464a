"""The Help menu."""

from functools import partial

from PyQt6.QtWidgets import QMessageBox, QTabWidget, QWidget

from mahalanobis_lab.core.base.language import tr

from ...common.version import product_version
from ..dialogs.help import HelpDialog
from ..widgets.key_names import command_keys
from .actions import Actions


def add_help_menu(actions: Actions, window: QWidget, view: QWidget, tabs: QTabWidget) -> None:
    menu = actions.menu(tr("&Help"))
    actions.add(
        menu, "help", tr("Gestures and Keys"), lambda: HelpDialog(window).show(), command_keys()["help"]
    )
    actions.add(menu, "about", tr("About"), lambda: QMessageBox.about(window, "Mahalanobis Lab", _about()))
    jumps = [actions.add(menu, "focus view", "", view.setFocus, "Alt+0")]
    for index in range(tabs.count()):
        jumps.append(
            actions.add(menu, f"tab {index}", "", partial(_go_to_tab, tabs, index), f"Alt+{index + 1}")
        )
    for action in jumps:
        menu.removeAction(action)


def _go_to_tab(tabs: QTabWidget, index: int) -> None:
    tabs.setCurrentIndex(index)
    tabs.setFocus()


def _about() -> str:
    return f"Mahalanobis Lab {product_version()}\n\n" + tr(
        "See how Gaussian classifiers think. Built with PyVista and with PyQt6, which is under the GPL-3.0. "
        "The Chinese translation is model-made."
    )
