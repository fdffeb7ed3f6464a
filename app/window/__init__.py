"""The Qt window."""

import os

os.environ["QT_API"] = "pyqt6"  # pyvistaqt and Matplotlib read it when they are imported
