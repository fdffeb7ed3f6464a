# Sets $python, or exits. Sourced by scripts/run and scripts/test, which set $scripts.

first_python() {
    condition=$1
    shift
    for python; do
        "$python" -ISc "import sys; v = sys.version_info; sys.exit(not $condition)" \
            </dev/null >/dev/null 2>&1 && return
    done
    return 1
}

if [ -n "${PYTHON:-}" ]; then
    first_python "v >= (3, 11)" "$PYTHON"
else
    # A version for which the pins are made goes before a newer one.
    first_python "v >= (3, 11)" "$scripts/../.venv/bin/python" ||
        first_python "(3, 11) <= v < (3, 15)" python3 python3.13 python3.12 python3.11 python3.14 python ||
        first_python "v >= (3, 11)" python3 python python3.15
fi || {
    echo "set-up: Python 3.11 or newer is needed${PYTHON:+, and $PYTHON is not one}." \
        "Install it, or give its path in the variable PYTHON." >&2
    exit 1
}
