"""A report's title and author."""

from PyQt6.QtWidgets import QApplication, QDialog, QFormLayout, QLineEdit

from mahalanobis_lab.core.base.language import tr

from ...rendering.document import Cover
from ..widgets.labels import label
from ..widgets.layouts import ok_and_cancel


def ask_cover(last: Cover) -> Cover | None:
    dialog, form = QDialog(QApplication.activeWindow()), QFormLayout()
    dialog.setWindowTitle(tr("Lab Report"))
    dialog.setMinimumWidth(440)
    given = {tr("Title"): last.title, **last.fields()}
    fields = {name: QLineEdit(given[name]) for name in list(given)[:-1]}  # the date is today's
    for name, field in fields.items():
        field.setAccessibleName(name)
        form.addRow(label(name), field)
    form.addRow(ok_and_cancel(dialog))
    dialog.setLayout(form)
    accepted = dialog.exec()
    dialog.deleteLater()
    return Cover(*(field.text().strip() for field in fields.values())) if accepted else None
