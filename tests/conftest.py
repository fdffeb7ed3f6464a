"""Fixtures that every test may use."""

import json
import os
import sys
from dataclasses import dataclass

import pytest
from virtual_display import start_virtual_display

from mahalanobis_lab.app.cli import main
from mahalanobis_lab.core.base.language import set_language
from mahalanobis_lab.core.scene.examples import example


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture
def cli(capsys):
    """Run the command line in this process."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def lab():
    return example("lab")


@pytest.fixture(autouse=True)
def english():
    yield
    set_language("en")


@pytest.fixture(scope="session")
def display(tmp_path_factory):
    """A private X server, private settings and Qt's application, for anything that draws.

    There is only ever one: once an application has ended, PyQt 6.9 no longer notices that objects are deleted.
    """
    from PyQt6.QtCore import Qt
    from PyQt6.QtWidgets import QApplication

    from mahalanobis_lab.app.window import launch

    home = tmp_path_factory.mktemp("home")
    os.environ.update(XDG_CONFIG_HOME=str(home / "config"), XDG_DATA_HOME=str(home / "data"), LANGUAGE="en")
    if sys.platform == "linux":
        start_virtual_display()
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    launch.use_desktop_opengl()
    application = QApplication(["tests"])
    launch.prepare(application)
    application.setApplicationName("tests")  # never the user's own settings
    application.setQuitOnLastWindowClosed(False)
    return application
