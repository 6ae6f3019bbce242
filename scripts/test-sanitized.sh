#!/usr/bin/env bash
# Runs the tests under AddressSanitizer and UndefinedBehaviorSanitizer. Arguments go to ctest.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cmake --preset sanitize -DMANX_BUILD_TESTS=ON --log-level=WARNING >/dev/null
cmake --build --preset sanitize -- --quiet
ctest --preset sanitize --parallel "$(getconf _NPROCESSORS_ONLN)" --no-tests=error "$@"
