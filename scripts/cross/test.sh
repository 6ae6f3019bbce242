#!/usr/bin/env bash
# Builds for another platform and runs its tests, under Wine or qemu. Further arguments go to ctest.
#
#   scripts/cross/test.sh windows|arm64 [CTEST-ARGS...]
#
# MANX_OPTIMISATION, such as -O1, makes the build quicker than a release's.
set -euo pipefail
# shellcheck source=scripts/cross/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$cross/../.."

target=${1:-}
case $target in
windows) libraries=(cmocka) ;;
arm64) libraries=() ;;
*)
    echo "usage: $0 windows | arm64 [CTEST-ARGS...]" >&2
    exit 2
    ;;
esac
shift

# Starts a Windows of the tests' own, on an X server of their own. Its user's name is in every temporary and saved
# file's path, and its share is a local folder: Wine asks no server for it.
start_wine() {
    export WINEPREFIX=$PWD/build-windows/wine USER=José LC_ALL=C.UTF-8 MANX_TEST_SHARE='\\manx.invalid\share' MANX_TEST_DESKTOP=1
    start_x_server build-windows
    trap 'wineserver --kill || true; kill "$x_server"' EXIT
    # Wine leaves minimising and restoring to a window manager. This one ends with the X server.
    HOME=$PWD/build-windows XDG_CONFIG_HOME='' XDG_CACHE_HOME='' openbox >/dev/null 2>&1 &

    # Without a server that stays, Windows would boot again for each program.
    mkdir -p "$WINEPREFIX"
    wineserver --persistent
    quietly build-windows/wine.log "$cross/wine.sh" wineboot
    mkdir -p "$WINEPREFIX/dosdevices/unc/manx.invalid/share"
}

scripts/setup.sh "test-$target"
"$cross/prepare.sh" "$target" "${libraries[@]}"
cmake --preset "$target" -DMANX_BUILD_TESTS=ON -DMANX_WERROR=ON --log-level=WARNING \
    -DCMAKE_C_FLAGS_RELEASE="${MANX_OPTIMISATION:--O3} -DNDEBUG" >/dev/null

# An emulated CPU is slow, so unless some tests are asked for, only those that it could change are built and run.
targets=(all)
if [[ $target == arm64 && $# -eq 0 ]]; then
    folders=(core math golden audio sound collision physics retro playthroughs)
    targets=("${folders[@]/#/tests-}")
    targets=("${targets[@]/tests-golden/test-golden-hashes}")
    set -- -L "^($(IFS='|' && echo "${folders[*]}"))\$" -E 'audio.signal|golden.recordings|sound.programs|retro.freedoom|collision.(endurance|character)'
fi
cmake --build --preset "$target" --target "${targets[@]}" -- --quiet
if [[ $target == windows ]]; then start_wine; fi
ctest --test-dir "build-$target" --output-on-failure --parallel "$jobs" --no-tests=error "$@"
