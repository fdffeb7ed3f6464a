"""The set-up scripts, run with the real pip on a project that has nothing to download; and the wheel."""

import ast
import json
import os
import plistlib
import re
import shutil
import subprocess
import sys
import time
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
FOLDERS = ("app", "assets", "core")

SUFFIX = ".cmd" if sys.platform == "win32" else ""
LAUNCHER = "scripts/Start on Windows.cmd" if sys.platform == "win32" else "scripts/Start on macOS.command"

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs sh, links or process groups")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="system packages are sought only on Linux")

TOY_PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""

TOY_BACKEND = '''
import os, signal, zipfile

ECHO = """
import json, os, sys, time
def main():
    print(json.dumps({"arguments": sys.argv[1:], "cwd": os.getcwd(), "input": sys.stdin.read()}))
    sys.exit(7)
def window():
    if sys.argv[1:] == ["fails"]:
        sys.exit("no OpenGL")
    open(os.environ["MAHALANOBIS_LAB_SHOWN"], "w").close()
    while not os.path.exists("go on"):
        time.sleep(0.05)
    with open("draft", "w") as file:
        json.dump(sys.argv[1:], file)
    os.rename("draft", "opened")
if __name__ == "__main__":
    main()
"""

def build_editable(folder, *_, **__):
    if os.environ.get("TOY_BUILD") == "fails":
        raise OSError("no network")
    if os.environ.get("TOY_BUILD") == "is killed":
        os.killpg(0, signal.SIGKILL)
    with zipfile.ZipFile(f"{folder}/toy-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("pytest.py", ECHO)
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\\nName: toy\\nVersion: 1\\nProvides-Extra: test",
            "WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any",
            "entry_points.txt": "[console_scripts]\\nmahalanobis-lab = pytest:main\\n"
            "[gui_scripts]\\nmahalanobis-lab-window = pytest:window",
            "RECORD": "",
        }.items():
            wheel.writestr(f"toy-1.dist-info/{name}", text)
    return "toy-1-py3-none-any.whl"
'''


def start(script, *arguments, cwd=None, **variables):
    return subprocess.run(
        [script if Path(script).suffix else f"{script}{SUFFIX}", *arguments],
        cwd=cwd,
        env=os.environ
        | {"PYTHON": sys.executable, "PIP_NO_INDEX": "1", "MAHALANOBIS_LAB_NO_APT": "1"}
        | {"PATH": os.pathsep.join([*os.get_exec_path(), sys.base_prefix])}
        | variables,
        input="piped",
        capture_output=True,
        text=True,
        start_new_session=True,  # the toy's build may kill its process group
    )


@pytest.fixture(scope="module")
def toy_checkout(tmp_path_factory):
    checkout = tmp_path_factory.mktemp("set-up") / "my lab"
    shutil.copytree(CHECKOUT / "scripts", checkout / "scripts", ignore=shutil.ignore_patterns("typings"))
    shutil.copy(CHECKOUT / ".python-version", checkout)
    (checkout / "pyproject.toml").write_text(TOY_PYPROJECT)
    (checkout / "backend.py").write_text(TOY_BACKEND)
    (checkout / "tests").mkdir()
    return checkout


@pytest.fixture
def toy(toy_checkout):
    """A checkout that is set up."""
    result = start(toy_checkout / "scripts/run", "classify")
    assert result.returncode == 7, result.stderr
    return toy_checkout


def edit(path):
    path.write_text(path.read_text() + "# edited\n")


@posix_only
def test_a_start_through_a_link_adds_nothing_to_the_product(toy, tmp_path):
    (tmp_path / "link").symlink_to(toy / "scripts/run")
    result = start("./link", "classify", "my data.csv", "", cwd=tmp_path, PYTHON="")
    assert (result.returncode, result.stderr) == (7, "")
    assert json.loads(result.stdout) == {
        "arguments": ["classify", "my data.csv", ""],
        "cwd": str(tmp_path),
        "input": "piped",
    }


@pytest.mark.parametrize("name", ["pyproject.toml", "scripts/constraints.txt"])
def test_an_edit_brings_an_update_that_reports_on_standard_error(toy, name):
    edit(toy / name)
    result = start(toy / "scripts/run", "classify")
    assert "Installing" in result.stderr
    assert "Making" not in result.stderr
    assert json.loads(result.stdout)["input"] == "piped"


@pytest.mark.parametrize(
    ("mishap", "is_made_anew"), [("fails", False), pytest.param("is killed", True, marks=posix_only)]
)
def test_the_next_start_recovers(toy, mishap, is_made_anew):
    edit(toy / "pyproject.toml")
    broken = start(toy / "scripts/run", "classify", TOY_BUILD=mishap)
    assert (broken.returncode, broken.stdout) == (-9 if is_made_anew else 1, "")
    result = start(toy / "scripts/run", "classify", PYTHON="")
    assert result.returncode == 7, result.stderr
    assert "Installing" in result.stderr
    assert ("Making" in result.stderr) == is_made_anew


def test_a_moved_checkout_is_set_up_again(toy, tmp_path):
    moved = shutil.copytree(toy, tmp_path / "moved", symlinks=True)
    result = start(moved / "scripts/run", "classify", PYTHON="")
    assert result.returncode == 7, result.stderr
    assert os.fsencode(moved) in next(moved.glob(f".venv/*/mahalanobis-lab{SUFFIX and '.exe'}")).read_bytes()


def test_all_tests_run_from_anywhere_unless_some_are_named(toy, tmp_path):
    def given_to_pytest(*arguments, cwd):
        return json.loads(start(toy / "scripts/test", *arguments, cwd=cwd).stdout)["arguments"]

    (toy / "tests/test_a.py").touch()
    assert given_to_pytest("-k", "a", cwd=tmp_path) == [str(toy / "tests"), "-k", "a"]
    assert given_to_pytest("tests/test_a.py::test_b", cwd=toy) == ["tests/test_a.py::test_b"]


def test_an_unsuitable_python_is_named():
    result = start(CHECKOUT / "scripts/run", PYTHON="false")
    assert result.returncode == 1
    least = PROJECT["requires-python"].removeprefix(">=")
    assert re.search(f"Python {least}.* is needed.* PYTHON", result.stderr)


def test_the_launcher_ends_and_leaves_the_window_its_file(toy, tmp_path):
    result = start(toy / LAUNCHER, "my 场景.mlab", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    (tmp_path / "go on").touch()
    deadline = time.monotonic() + 30
    while not (tmp_path / "opened").exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert json.loads((tmp_path / "opened").read_text()) == ["my 场景.mlab"]


def test_the_launcher_says_why_no_window_opened(toy, tmp_path):
    result = start(toy / LAUNCHER, "fails", cwd=tmp_path)
    assert result.returncode == 1 and "no OpenGL" in result.stderr


@posix_only
def test_without_python_uv_is_fetched_from_the_mirror_and_gives_one(toy, tmp_path):
    checkout = shutil.copytree(toy, tmp_path / "lab", ignore=shutil.ignore_patterns(".venv"))
    (tools := tmp_path / "tools").mkdir()
    for name in ("cat", "dirname", "gzip", "mkdir", "readlink", "sed", "tar", "uname"):
        (tools / name).symlink_to(shutil.which(name))
    (uv := tmp_path / "uv").write_text(f'#!/bin/sh\n[ "$2" = install ] || echo "{sys.executable}"\n')
    (tools / "curl").write_text(f'#!/bin/sh\necho "$4" >&2; tar -czf "$3" -C "{tmp_path}" ./uv\n')
    for program in (uv, tools / "curl"):
        program.chmod(0o755)
    variables = {"PYTHON": "", "PATH": str(tools), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    result = start(checkout / "scripts/run", "classify", UV_INSTALLER_GITHUB_BASE_URL="mirror", **variables)
    assert result.returncode == 7, result.stderr
    assert re.search(r"^mirror/astral-sh/uv/releases/download/[\d.]+/uv-\S+.tar.gz$", result.stderr, re.M)


def test_a_second_set_up_waits_for_the_first(bootstrap, tmp_path):
    waiter = "import pathlib, sys, bootstrap.lock as l; l.locked(pathlib.Path(sys.argv[1])).__enter__()"
    with bootstrap.lock.locked(tmp_path):
        other = subprocess.Popen(
            [sys.executable, "-c", waiter, tmp_path], cwd=CHECKOUT / "scripts", stderr=subprocess.PIPE
        )
        assert b"Waiting" in other.stderr.readline() and other.poll() is None
    assert other.wait(30) == 0


@posix_only
def test_the_applet_has_the_icon_and_takes_scenes(bootstrap, programs, tmp_path, monkeypatch):
    log, contents = programs({"osacompile": 0, "codesign": 0}), tmp_path / "Lab.app" / "Contents"
    (contents / "Resources").mkdir(parents=True)
    (contents / "Info.plist").write_bytes(plistlib.dumps({"CFBundleIconName": "droplet"}))
    monkeypatch.setattr(bootstrap.shortcut, "PYTHON", sys.executable)
    bootstrap.shortcut.make_applet(contents.parent)
    info = plistlib.loads((contents / "Info.plist").read_bytes())
    assert (contents / "Resources" / info["CFBundleIconFile"]).read_bytes().startswith(b"icns")
    assert info["CFBundleDocumentTypes"][0]["CFBundleTypeExtensions"] == ["mlab", "mlesson"]
    assert f"do shell script \"'{CHECKOUT / LAUNCHER}'\" &" in log.read_text()


@pytest.fixture
def bootstrap(monkeypatch):
    monkeypatch.syspath_prepend(CHECKOUT / "scripts")
    monkeypatch.delenv("MAHALANOBIS_LAB_NO_APT", raising=False)
    import bootstrap.lock
    import bootstrap.shortcut
    import bootstrap.system

    return bootstrap


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Put only these programs on the path; each logs its call and ends with the given status."""
    log = tmp_path / "log"
    log.touch()

    def offer(statuses):
        for name, status in statuses.items():
            (tmp_path / name).write_text(
                f'#!/bin/sh\necho {name} "$@" | /usr/bin/tee -a "{log}"\nexit {status}\n'
            )
            (tmp_path / name).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setattr(os, "geteuid", lambda: 1000)
        return log

    return offer


@linux_only
def test_only_what_is_absent_is_missing(bootstrap, programs, monkeypatch):
    programs({"Xvfb": 0, "glslangValidator": 0})
    monkeypatch.setattr(bootstrap.needs, "LIBRARIES", {"libm.so.6": "libc6", "libabsent.so.1": "libabsent1"})
    missing = set(bootstrap.needs.missing(testing=True)) - {bootstrap.needs.CHINESE_FONT}
    assert missing == {("libabsent.so.1", "libabsent1"), ("xdotool", "xdotool")}


@linux_only
def test_fonts_are_judged_by_their_characters(bootstrap):
    assert bootstrap.needs.has_font_for("abc")
    assert not bootstrap.needs.has_font_for("abc\U000eaaaa")  # an unassigned character


@linux_only
def test_a_user_installs_through_sudo(bootstrap, programs, capfd):
    log = programs({"apt-get": 0, "dpkg": 0, "sudo": 0})
    bootstrap.system.provide([("Xvfb", "xvfb")])
    assert re.fullmatch(r"sudo .*apt-get .*install .* xvfb", log.read_text().splitlines()[-1])
    out, err = capfd.readouterr()
    assert out == ""
    assert "Installing system packages with sudo apt-get: xvfb" in err
    assert "Missing" not in err


@linux_only
@pytest.mark.parametrize(
    ("statuses", "calls", "advice"),
    [
        ({"apt-get": 0, "dpkg": 0, "sudo": 1}, "sudo true\n", "as root: apt-get install xvfb"),
        ({"apt-get": 0, "dpkg": 0}, "", "as root: apt-get install xvfb"),
        ({"sudo": 0}, "", "this system's package manager"),
    ],
    ids=["sudo refuses", "no sudo", "not Debian"],
)
def test_what_cannot_be_installed_is_named(bootstrap, programs, capfd, statuses, calls, advice):
    log = programs(statuses)
    bootstrap.system.provide([("Xvfb", "xvfb")])
    assert log.read_text() == calls
    assert re.search(f"Missing: Xvfb.*{advice}", capfd.readouterr().err)


def test_the_wheel_holds_every_file_in_one_package(tmp_path):
    for folder in FOLDERS:
        shutil.copytree(CHECKOUT / folder, tmp_path / folder)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(CHECKOUT / name, tmp_path)
    sources = {
        f"mahalanobis_lab/{path.relative_to(tmp_path).as_posix()}"
        for path in tmp_path.glob("*/**/*")
        if path.is_file() and path.suffix != ".pyc" and not path.name.startswith(".")
    }
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=tmp_path, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == sources


def distribution(requirement):
    return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def test_the_dependencies_are_what_the_code_imports():
    imported = set()
    for path in (path for folder in FOLDERS for path in (CHECKOUT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    providers = packages_distributions()
    foreign = imported - sys.stdlib_module_names - {"mahalanobis_lab"}
    needed = {distribution(name) for module in foreign for name in providers[module]}
    declared = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["sklearn"]
    assert needed - {"pyqt6-qt6", "pyqt6-sip"} == set(map(distribution, declared))


def test_every_dependency_is_pinned():
    lines = (CHECKOUT / "scripts/constraints.txt").read_text().splitlines()
    pinned = {distribution(line) for line in lines if re.fullmatch(r"[\w.-]+==[\w.]+", line)}
    wanted = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["test"]
    assert set(map(distribution, wanted)) <= pinned
