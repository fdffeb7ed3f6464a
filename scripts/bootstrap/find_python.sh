# Sets $python, or exits. Sourced by scripts that set $scripts.

read -r wanted <"$scripts/../.python-version"

# Takes a comparison with the wanted version, and then the programs to try.
first_python() {
    condition="sys.version_info[:2] $1 (3, ${wanted#3.})"
    shift
    for python; do
        # Without the developer tools, macOS's own python3 opens a dialog. It is too old in any case.
        [ "$(command -v "$python")" = /usr/bin/python3 ] && [ -d /System/Library ] && continue
        "$python" -ISc "import sys; sys.exit(not $condition)" </dev/null >/dev/null 2>&1 && return
    done
    return 1
}

python_from_uv() {
    echo "set-up: No Python $wanted or newer was found, so uv fetches one." >&2
    home=${XDG_CACHE_HOME:-$HOME/.cache}/mahalanobis-lab
    uv=$(command -v uv) || uv=$home/uv
    if [ ! -x "$uv" ]; then
        case $(uname -s) in Darwin) system=apple-darwin ;; *) system=unknown-linux-gnu ;; esac
        release=astral-sh/uv/releases/download/$(cat "$scripts/bootstrap/uv-version.txt")
        mkdir -p "$home" && curl -fL# -o "$home/uv.tar.gz" \
            "${UV_INSTALLER_GITHUB_BASE_URL:-https://github.com}/$release/uv-$(uname -m | sed s/arm64/aarch64/)-$system.tar.gz" &&
            tar -xzf "$home/uv.tar.gz" -C "$home" --strip-components 1 || return
    fi
    "$uv" python install --no-bin "$wanted" >&2 && first_python == "$("$uv" python find --system "$wanted")"
}

if [ -n "${PYTHON:-}" ]; then
    first_python ">=" "$PYTHON"
else
    # The version for which the pins are made goes before a newer one.
    first_python ">=" "$scripts/../.venv/bin/python" ||
        first_python == "python$wanted" python3 python ||
        first_python ">=" python3 python ||
        python_from_uv
fi || {
    echo "set-up: Python $wanted or newer is needed${PYTHON:+, and $PYTHON is not one}." \
        "Install it, or give its path in the variable PYTHON." >&2
    exit 1
}
