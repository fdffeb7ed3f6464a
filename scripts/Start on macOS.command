#!/bin/sh
# Double-click this to set Mahalanobis Lab up and open its window.
scripts=$(cd -- "$(dirname -- "$0")" && pwd -P)
PATH=$PATH:/usr/local/bin:/opt/homebrew/bin:$HOME/.local/bin # which Finder leaves out
. "$scripts/bootstrap/find_python.sh"
"$python" -ESs "$scripts/start.py" launch "$@" || exit
# Terminal would keep the finished window. One in which other work goes on is busy, and stays.
if [ "${TERM_PROGRAM:-}" = Apple_Terminal ] && terminal=$(tty); then
    "$python" -Ic 'import subprocess, sys; subprocess.Popen(sys.argv[1:], start_new_session=True)' \
        osascript -e 'delay 1' -e "tell application \"Terminal\" to close (every window whose \
tty of selected tab is \"$terminal\" and processes of selected tab is {})" </dev/null >/dev/null 2>&1
fi
