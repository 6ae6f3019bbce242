#!/usr/bin/env bash
# Installs the system packages that Manx needs and lacks.
#
#   scripts/setup.sh [build]   to build and run
#   scripts/setup.sh test      and to run the tests and benchmarks
#   scripts/setup.sh check     and to run every check in .ci/run, and the asset generators
set -euo pipefail

build=(
    gcc libc6-dev cmake ninja-build pkgconf
    libgl-dev libgl1 libegl1 libegl-mesa0 libglx-mesa0 libgl1-mesa-dri
    libopenal-dev libsndfile1-dev libmpg123-dev libpng-dev libjpeg-dev libfreetype-dev libfontconfig-dev
    libexpat1-dev libjansson-dev zlib1g-dev libzstd-dev liblz4-dev libassimp-dev libode-dev
)
test=(
    libcmocka-dev python3 locales xvfb xauth xdotool x11-xkb-utils openbox
    fonts-dejavu-core fonts-wqy-microhei assimp-testmodels freedoom libcglm-dev dsda-doom
)
check=(
    git g++ make dpkg-dev file gcc-mingw-w64-x86-64-win32 clang libclang-rt-dev clang-format clang-tidy shellcheck
    flake8 mypy python3-numpy python3-pil vorbis-tools
)

case "${1:-build}" in
build) wanted=("${build[@]}") ;;
test) wanted=("${build[@]}" "${test[@]}") ;;
check) wanted=("${build[@]}" "${test[@]}" "${check[@]}") ;;
*)
    echo "usage: $0 [build|test|check]" >&2
    exit 2
    ;;
esac

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not a Debian-like system, so nothing was installed. Manx needs your system's equivalents of:"
    echo "libsdl3-dev (or libsdl2-dev) ${wanted[*]}" | fold -s -w 100 | sed 's/^/    /'
    exit 0
fi

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

missing=()
for package in "${wanted[@]}"; do
    is_installed "$package" || missing+=("$package")
done
needs_sdl=true
if pkg-config --exists sdl3 2>/dev/null || pkg-config --exists sdl2 2>/dev/null; then needs_sdl=false; fi
if [[ ${#missing[@]} -eq 0 && $needs_sdl == false ]]; then exit 0; fi

as_root=(env DEBIAN_FRONTEND=noninteractive)
if [[ $EUID -ne 0 ]]; then
    if ! command -v sudo >/dev/null; then
        if $needs_sdl; then missing+=(libsdl2-dev); fi
        echo "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    echo "Packages are missing, and installing them needs sudo."
    as_root=(sudo "${as_root[@]}")
fi

# One unreachable package source need not stop the others from being used.
"${as_root[@]}" apt-get update -qq || echo "apt-get update failed; trying with the package lists at hand." >&2
if $needs_sdl; then
    if apt-cache show libsdl3-dev >/dev/null 2>&1; then missing+=(libsdl3-dev); else missing+=(libsdl2-dev); fi
fi
echo "Installing: ${missing[*]}"
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
