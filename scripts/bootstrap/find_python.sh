# Sets $python, or exits. Sourced by scripts that set $scripts.

first_python() {
    condition=$1
    shift
    for python; do
        # Without the developer tools, macOS's own python3 opens a dialog. It is too old in any case.
        [ "$(command -v "$python")" = /usr/bin/python3 ] && [ -d /System/Library ] && continue
        "$python" -ISc "import sys; v = sys.version_info; sys.exit(not $condition)" \
            </dev/null >/dev/null 2>&1 && return
    done
    return 1
}

python_from_uv() {
    echo "set-up: No Python 3.11 or newer was found, so uv fetches one." >&2
    home=${XDG_CACHE_HOME:-$HOME/.cache}/mahalanobis-lab
    uv=$(command -v uv) || uv=$home/uv
    if [ ! -x "$uv" ]; then
        case $(uname -s) in Darwin) system=apple-darwin ;; *) system=unknown-linux-gnu ;; esac
        release=astral-sh/uv/releases/download/$(cat "$scripts/bootstrap/uv-version.txt")
        mkdir -p "$home" && curl -fL# -o "$home/uv.tar.gz" \
            "${UV_INSTALLER_GITHUB_BASE_URL:-https://github.com}/$release/uv-$(uname -m | sed s/arm64/aarch64/)-$system.tar.gz" &&
            tar -xzf "$home/uv.tar.gz" -C "$home" --strip-components 1 || return
    fi
    "$uv" python install --no-bin 3.12 >&2 && first_python "v >= (3, 11)" "$("$uv" python find --system 3.12)"
}

if [ -n "${PYTHON:-}" ]; then
    first_python "v >= (3, 11)" "$PYTHON"
else
    # A version for which the pins are made goes before a newer one.
    first_python "v >= (3, 11)" "$scripts/../.venv/bin/python" ||
        first_python "(3, 11) <= v < (3, 15)" python3 python3.13 python3.12 python3.11 python3.14 python ||
        first_python "v >= (3, 11)" python3 python python3.15 ||
        python_from_uv
fi || {
    echo "set-up: Python 3.11 or newer is needed${PYTHON:+, and $PYTHON is not one}." \
        "Install it, or give its path in the variable PYTHON." >&2
    exit 1
}
