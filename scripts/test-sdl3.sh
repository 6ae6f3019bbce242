#!/usr/bin/env bash
# Runs the platform, input and audio tests on conda-forge's SDL3, for systems whose own SDL is version 2.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

if ! command -v micromamba >/dev/null; then
    echo "SDL3 tests skipped: micromamba is absent"
    exit 0
fi

tree=$PWD/build-sdl3
packages=$tree/conda sdl=$tree/sdl3
if [[ ! -f $sdl/lib/pkgconfig/sdl3.pc ]]; then
    micromamba create --yes --quiet --prefix "$packages" --channel conda-forge sdl3
    # Only SDL is taken. Left among its neighbours it would load their libEGL, which knows nothing of the system's Mesa.
    mkdir -p "$sdl/lib/pkgconfig" "$sdl/include"
    cp -a "$packages"/lib/libSDL3.so* "$packages"/lib/libiconv.so.* "$sdl/lib"
    cp -a "$packages/include/SDL3" "$sdl/include"
    { echo "prefix=$sdl" && grep -v '^prefix=' "$packages/lib/pkgconfig/sdl3.pc"; } >"$sdl/lib/pkgconfig/sdl3.pc"
fi

export PKG_CONFIG_PATH=$sdl/lib/pkgconfig
cmake --preset debug -B "$tree" -DMANX_SDL=3 -DMANX_WERROR=ON -DCMAKE_C_FLAGS_DEBUG=-O0 --log-level=WARNING >/dev/null
cmake --build "$tree" --target tests-platform tests-input tests-audio -- --quiet
ctest --test-dir "$tree" --label-regex '^(platform|input|audio)$' --output-on-failure --no-tests=error
