#!/usr/bin/env bash
# Installs what is missing, and builds build-web/site: every game and example under a gallery, the manual and the reference.
# Arguments go to CMake.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scripts/setup.sh site
scripts/cross/prepare.sh web

# The desktop programs draw the gallery's pictures.
[[ -f build/build.ninja ]] || cmake --preset default --log-level=WARNING >/dev/null
cmake --build build --target playable

cmake --preset web --log-level=WARNING -DMANX_WEB_QUICK_LINK=OFF "$@" >/dev/null
cmake --build build-web --target playable

# The system's Python has the packages that setup installs.
PATH=/usr/bin:$PATH python3 scripts/build_site.py
