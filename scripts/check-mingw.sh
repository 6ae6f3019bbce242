#!/usr/bin/env bash
# Compiles the framework, kits, games and tools for Windows, without linking. It needs a built tree in build/.
# The dependencies' headers are this system's, except for SDL's configuration.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

compiler=x86_64-w64-mingw32-gcc
if ! command -v $compiler >/dev/null; then
    echo "Windows check skipped: $compiler is absent"
    exit 0
fi

# Only the dependencies' headers are offered, so that a use of one that Windows lacks is noticed.
headers=$(mktemp -d)
trap 'rm -rf "$headers"' EXIT
for name in AL GL KHR SDL3 assimp expat.h expat_external.h fontconfig jansson.h jansson_config.h jconfig.h jerror.h \
    jmorecfg.h jpeglib.h lz4.h mpg123.h fmt123.h ode png.h pngconf.h pnglibconf.h sndfile.h zconf.h zlib.h zstd.h zstd_errors.h; do
    for folder in /usr/include "/usr/include/$(gcc -print-multiarch)"; do
        if [[ -e $folder/$name ]]; then ln -sf "$folder/$name" "$headers/"; fi
    done
done
sdl=3
if [[ ! -d $headers/SDL3 ]]; then
    sdl=2
    cp /usr/include/SDL2/*.h "$headers"
    printf '#include "SDL_platform.h"\n#include <stdint.h>\n#include <string.h>\n#define HAVE_STDINT_H 1\n' \
        >"$headers/SDL_config.h"
fi

flags=(-std=c11 -fsyntax-only -Wall -Wextra -Wshadow -Wno-unused-parameter -Werror -D_POSIX_C_SOURCE=200809L -DMANX_SDL="$sdl"
    -Iinclude -Isrc -Itools/manx -Ibuild/tools/manx -isystem "$headers" -isystem /usr/include/freetype2)
for folder in build/embedded/*/; do flags+=(-I"$folder"); done

# What the build compiles here, so that an optional kit is left out where its library is.
sed -n "s|^ *\"file\": \"$PWD/\(.*\.c\)\",*$|\1|p" build/compile_commands.json |
    grep -E '^(src|kits|games|examples|tools)/' | sort -u |
    xargs -n 16 -P "$(getconf _NPROCESSORS_ONLN)" $compiler "${flags[@]}"
echo "Compiled for Windows"
