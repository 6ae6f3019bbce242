#!/usr/bin/env bash
# Builds a program for Windows and runs it under Wine: scripts/cross/run-windows.sh PROGRAM [ARGS...]
# PROGRAM is its name in build-windows/bin, such as manx-fps.
set -euo pipefail
# shellcheck source=scripts/cross/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
root=$(cd "$cross/../.." && pwd)

if [[ $# -eq 0 ]]; then
    echo "usage: $0 PROGRAM [ARGS...]" >&2
    exit 2
fi
program=$1
shift

has_display() {
    [[ -n ${DISPLAY:-} || $(uname) == Darwin ]]
}

# Standard output is left to the program, whose --stats may be piped.
(
    cd "$root"
    scripts/setup.sh windows
    if ! has wine || ! { has_display || has xvfb-run; }; then scripts/setup.sh test-windows; fi
    "$cross/prepare.sh" windows
    [[ -f build-windows/build.ninja ]] || cmake --preset windows --log-level=WARNING >/dev/null
    cmake --build --preset windows --target "$program"
) >&2

# Wine has OpenGL only through an X server, even for a hidden window.
run=("$cross/wine.sh" "$root/build-windows/bin/$program.exe" "$@")
if has_display; then exec "${run[@]}"; fi
exec xvfb-run --auto-servernum --server-args='-screen 0 1280x1024x24' "${run[@]}"
