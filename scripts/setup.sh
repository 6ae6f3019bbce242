#!/usr/bin/env bash
# Installs the system packages that Manx needs and lacks. Where the system is not Debian-like, it prints the command that
# would, with that system's names. scripts/packages.txt has the packages.
#
#   scripts/setup.sh [build]            to build and run
#   scripts/setup.sh test               and to run the tests and benchmarks
#   scripts/setup.sh web|windows|arm64  to build for that platform
#   scripts/setup.sh test-web|test-windows|test-arm64   and to run its tests
#   scripts/setup.sh site               to build for the web, with the gallery and the manual
#   scripts/setup.sh node               for the checks that run in Node.js
#   scripts/setup.sh check              everything: each check in .ci/run, and the asset generators
set -euo pipefail

case "${1:-build}" in
build) groups="build" ;;
test) groups="build test" ;;
web | windows | arm64 | linux) groups="build cross $1" ;;
test-web | test-windows | test-arm64) groups="build test cross ${1#test-} $1" ;;
site) groups="build cross web site" ;;
node) groups="node" ;;
check) groups="build test cross web site windows arm64 test-web test-windows test-arm64 check" ;;
*)
    echo "usage: $0 [build | test | [test-]web | [test-]windows | [test-]arm64 | site | node | check]" >&2
    exit 2
    ;;
esac
pkg-config --exists sdl3 2>/dev/null || pkg-config --exists sdl2 2>/dev/null || groups+=" sdl"
[[ " $groups " != *" web "* ]] || command -v emcc >/dev/null || groups+=" emcc"

has() {
    command -v "$1" >/dev/null
}

dpkg_has() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

# Each system's column in the table, how to ask whether it has a package, and how to install some.
column=1 is_installed=(false) install=
if has apt-get && dpkg_has dpkg; then
    is_installed=(dpkg_has)
elif has dnf; then
    column=2 is_installed=(rpm -q --whatprovides) install="sudo dnf install"
elif has pacman; then
    column=3 is_installed=(pacman -T) install="sudo pacman -S --needed"
elif has zypper; then
    column=4 is_installed=(rpm -q --whatprovides) install="sudo zypper install"
elif has brew; then
    column=5 is_installed=(brew list --versions) install="brew install"
else
    install="this system's equivalents of Debian's"
fi

missing=()
while read -r -a row; do
    [[ " $groups " == *" ${row[0]:-#} "* ]] || continue
    packages=${row[column]:--}
    for package in ${packages//,/ }; do
        [[ $package == - ]] || "${is_installed[@]}" "$package" >/dev/null 2>&1 </dev/null || missing+=("$package")
    done
done <"$(dirname "${BASH_SOURCE[0]}")/packages.txt"
if [[ ${#missing[@]} -eq 0 ]]; then exit 0; fi

if [[ -n $install ]]; then
    echo "Packages seem to be missing, and nothing was installed. If the build fails, get them with:"
    echo "    $install ${missing[*]}"
    exit 0
fi

as_root=(env DEBIAN_FRONTEND=noninteractive)
if [[ $EUID -ne 0 ]]; then
    if ! has sudo; then
        echo "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]/libsdl3/libsdl2}" >&2
        exit 1
    fi
    echo "Packages are missing, and installing them needs sudo."
    as_root=(sudo "${as_root[@]}")
fi

# One unreachable package source need not stop the others from being used.
"${as_root[@]}" apt-get update -qq || echo "apt-get update failed; trying with the package lists at hand." >&2
apt-cache show libsdl3-dev >/dev/null 2>&1 || missing=("${missing[@]/libsdl3/libsdl2}")
echo "Installing: ${missing[*]}"
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
