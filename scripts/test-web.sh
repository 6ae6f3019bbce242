#!/usr/bin/env bash
# Builds the site and tests it in Chromium. Arguments go to node --test: --test-name-pattern=Ringfall
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scripts/setup.sh test-web
scripts/cross/prepare.sh web cmocka
scripts/build-site.sh -DMANX_WEB_QUICK_LINK=ON
scripts/setup-node.sh
PATH=/usr/bin:$PATH python3 scripts/check_docs.py build-web/site

cmake --build build-web --target xna-frame manx-bench test-golden-hashes test-web-probe tests-web-graphics
node build-web/tests/golden/test-golden-hashes.cjs

if command -v clang-tidy >/dev/null; then
    clang-tidy --quiet src/platform/web/*.c bench/web/*.c -- --target=wasm32-unknown-emscripten -std=gnu11 \
        --sysroot="$(em-config CACHE)/sysroot" -Iinclude -Isrc -Ibench -DMANX_SDL=2
fi

# One browser at a time, since it draws on the CPU.
node --test --test-concurrency=1 --test-reporter=spec "$@" tests/web/*.test.js
