#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. Arguments go to ctest: ./test.sh -L math
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

scripts/setup.sh test
cmake --preset default -DMANX_BUILD_TESTS=ON --log-level=WARNING >/dev/null
cmake --build --preset default
ctest --preset default --parallel "$(getconf _NPROCESSORS_ONLN)" --no-tests=error "$@"
