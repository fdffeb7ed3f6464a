"""Keys as each platform has them. On a Mac, Qt's Ctrl is ⌘."""

import sys


def on_mac(there: str, elsewhere: str) -> str:
    return there if sys.platform == "darwin" else elsewhere


def native(text: str) -> str:
    """Text that names keys, with the names on this keyboard."""
    return on_mac(text.replace("Ctrl", "⌘").replace("Alt", "⌥"), text)


# A Mac's function keys need fn or belong to the system, and so does ⌘M.
def command_keys() -> dict[str, str]:
    return {
        "present": on_mac("Ctrl+Shift+Return", "F5"),
        "quiz": on_mac("Ctrl+U", "F6"),
        "help": on_mac("Ctrl+/", "F1"),
        "edit samples": on_mac("Ctrl+D", "Ctrl+M"),
    }
