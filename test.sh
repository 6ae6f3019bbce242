#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. Arguments go to ctest: ./test.sh -L math
# With --web, --windows or --arm64 first, it builds for that platform and runs the tests that belong there.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

case "${1:-}" in
--web) exec scripts/test-web.sh "${@:2}" ;;
--windows | --arm64) exec scripts/cross/test.sh "${1#--}" "${@:2}" ;;
esac

scripts/setup.sh test
cmake --preset default -DMANX_BUILD_TESTS=ON --log-level=WARNING >/dev/null
cmake --build --preset default
ctest --preset default --parallel "$(getconf _NPROCESSORS_ONLN)" --no-tests=error "$@"
