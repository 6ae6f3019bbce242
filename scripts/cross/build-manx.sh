#!/usr/bin/env bash
# Builds this Manx's static libraries for a platform, unless the cache has them. `manx pack` runs it.
#
#   scripts/cross/build-manx.sh linux|windows|web PROJECT SETTINGS
#
# The file SETTINGS is written for `cmake -C`: with it, the project builds against those libraries.
set -euo pipefail
# shellcheck source=scripts/cross/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

[[ $# -eq 3 ]] || fail "usage: $0 linux|windows|web PROJECT SETTINGS"
target=$1 project=$2 settings=$3
manx=$(cd "$cross/../.." && pwd)
toolchain=$manx/cmake/toolchains/$target.cmake
builds=$cache/packing/$target
days_kept=30

# The contents count and the place does not, so that each installation of one release shares a build.
fingerprint() {
    cd "$manx"
    { find -H CMakeLists.txt cmake include kits src web -type f -exec cksum {} + | LC_ALL=C sort &&
        cat "$cache/$target/.prepared"; } | sha256 | cut -c 1-16
}

# project_has PATTERN NAME...: whether a file of the project, with one of those names in any letter case, has a match.
project_has() {
    local name names=(-false)
    for name in "${@:2}"; do names+=(-o -iname "$name"); done
    [[ -n $(find -L "$project" -mindepth 1 -type d \( -name '.*' -o -name build -o -name 'build-*' \) -prune -o \
        -type f \( "${names[@]}" \) -exec env LC_ALL=C grep -lE -e "$1" {} + 2>/dev/null) ]]
}

# What is slow to build, or would add to every page's download, is built only for a project that uses it.
choose_libraries() {
    libraries=()
    if project_has '^[^#]*\brigid\b' CMakeLists.txt '*.cmake'; then libraries+=(ode); fi
    if project_has '^[^#]*(\bKITS\b[^#]*\b|manx::)text\b' CMakeLists.txt '*.cmake'; then
        if [[ $target == web ]]; then
            echo "warning: text is not shaped or written from right to left on the web, since FriBidi is under the LGPL" >&2
        else
            libraries+=(harfbuzz fribidi)
        fi
    fi
    [[ $target == web ]] || return 0
    if project_has fLaC '*.flac' '*.og[ga]'; then libraries+=(flac); fi
    if project_has OpusHead '*.opus' '*.og[ga]'; then libraries+=(opus opusfile); fi
    if project_has 'WEBP|EXT_texture_webp' '*.webp' '*.gltf' '*.glb'; then libraries+=(libwebp); fi
    if project_has _meshopt_compression '*.gltf' '*.glb'; then libraries+=(meshoptimizer); fi
    if project_has '' '*.mp3'; then
        echo "warning: MP3 files do not play on the web, since their decoder is under the LGPL: convert them to Ogg Vorbis" >&2
    fi
}

build() {
    local work=$builds/work
    echo "Building Manx for $target. Later packs use this build again."
    rm -rf "$work" "$prefix"
    mkdir -p "$work"
    # Flags from the environment, such as -march=native, must not reach a build that other projects share.
    CFLAGS="-ffunction-sections -fdata-sections" LDFLAGS='' quietly "$builds/configure.log" \
        cmake -G Ninja -S "$manx" -B "$work" --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_LIBDIR=lib \
        -DMANX_BUILD_PROGRAMS=OFF -DMANX_SHARED=OFF
    build_with_progress "$builds/build.log" "$work"
    DESTDIR='' quietly "$builds/install.log" cmake --install "$work" --prefix "$prefix"
    rm -rf "$work"
    find "$builds" -mindepth 1 -maxdepth 1 -type d -mtime +$days_kept -exec rm -rf {} +
}

choose_libraries
"$cross/prepare.sh" --no-install "$target" "${libraries[@]}"
lock "packing-$target" 9
prefix=$builds/$(fingerprint)
[[ -f $prefix/.built ]] || build
touch "$prefix/.built" "$prefix"

cat >"$settings" <<END
set(CMAKE_TOOLCHAIN_FILE [==[$toolchain]==] CACHE FILEPATH "")
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
set(manx_DIR [==[$prefix/lib/cmake/manx]==] CACHE PATH "")
set(MANX_PACK_FOR $target CACHE STRING "")
END
