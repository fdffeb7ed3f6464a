"""Installing system packages on Debian and Ubuntu, and naming what is missing elsewhere."""

import os
from pathlib import Path

from .console import call, say
from .needs import Need, has_program

_DPKG_JOURNAL = Path("/var/lib/dpkg/updates")


def provide(needs: list[Need]) -> None:
    """Never fails: the product does what it can without them, and says what it cannot."""
    if not needs:
        return
    things, packages = zip(*needs, strict=True)
    if not (has_program("apt-get") and has_program("dpkg")):
        say(f"Missing: {', '.join(things)}. Install them with this system's package manager.")
    elif not _install(packages):
        say(f"Missing: {', '.join(things)}. To add them, run as root: apt-get install {' '.join(packages)}")


def _install(packages: tuple[str, ...]) -> bool:
    sudo = ["sudo"] if os.geteuid() else []
    if os.environ.get("MAHALANOBIS_LAB_NO_APT") or (sudo and not has_program("sudo")):
        return False
    say(f"Installing system packages with {' '.join([*sudo, 'apt-get'])}: {' '.join(packages)}")
    if sudo and call("sudo", "true"):  # a refusal should cost one prompt, not one for each command
        return False
    as_root = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive"]
    if any(_DPKG_JOURNAL.glob("[0-9]*")):  # after an interruption apt-get refuses to work until this is done
        call(*as_root, "dpkg", "--configure", "--pending")
    apt_get = [*as_root, "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]
    call(*apt_get, "update")  # may fail over a source that has nothing to do with these packages
    return not call(*apt_get, "install", "--yes", "--no-install-recommends", "--no-remove", *packages)
