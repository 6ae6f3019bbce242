#!/usr/bin/env bash
# The checks that read the source without running it. clang-tidy needs a built tree in build/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Debian's Python, which has the packages that scripts/setup.sh installs.
python=/usr/bin/python3
jobs=$(getconf _NPROCESSORS_ONLN)

files() {
    git ls-files -z --cached --others --exclude-standard -- "$@"
}

echo "clang-format"
files '*.c' '*.h' | xargs -0 -n 50 -P "$jobs" clang-format --dry-run --Werror

echo "shellcheck"
files '*.sh' .ci/run | xargs -0 shellcheck

echo "flake8 and mypy"
files '*.py' | xargs -0 "$python" -m flake8
files 'scripts/*.py' | xargs -0 "$python" -m mypy --strict
(cd tools && "$python" -m mypy --strict --ignore-missing-imports --package assets)

echo "ESLint and tsc"
scripts/setup-node.sh
npx eslint .
npx tsc

echo "layers and manual"
"$python" scripts/check_layers.py
"$python" scripts/check_docs.py

echo "clang-tidy"
# Shallow analysis does not follow calls into other functions, which would take most of CI's time.
# What only Emscripten can compile is checked by scripts/test-web.sh.
files '*.c' ':!src/platform/web' ':!bench/web' ':!*_windows.c' ':!tests/windows' | xargs -0 -n 4 -P "$jobs" clang-tidy -p build --quiet \
    --extra-arg=-Xclang --extra-arg=-analyzer-config --extra-arg=-Xclang --extra-arg=mode=shallow \
    2> >(grep -v ' generated\.$' >&2)
files '*_windows.c' 'tests/windows/*.c' | xargs -0 -I {} -P "$jobs" clang-tidy --quiet {} -- --target=x86_64-w64-mingw32 \
    -std=gnu11 -Iinclude -Isrc -Itests -idirafter /usr/include 2> >(grep -v ' generated\.$' >&2)
