#!/usr/bin/env bash
# Gets the compiler and the libraries for another platform ready for cmake/toolchains/TARGET.cmake.
# The libraries go in ${XDG_CACHE_HOME:-~/.cache}/manx/TARGET, and a run that finds them up to date does nothing.
#
#   scripts/cross/prepare.sh [--no-install] web|windows|arm64|linux [LIBRARY...]
#
# The target linux is for programs that run on other distributions than this one.
# A LIBRARY is one that sources.txt builds only on request. With --no-install, a missing tool is named and not installed.
# Sources come from the Debian mirror that apt uses, or from the one whose address is in MANX_DEBIAN_MIRROR.
set -euo pipefail
# shellcheck source=scripts/cross/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

may_install=true
if [[ ${1:-} == --no-install ]]; then may_install=false && shift; fi
target=${1:-}
case $target in
web) compiler=emcc ;;
windows) compiler=x86_64-w64-mingw32-gcc ;;
arm64) compiler=aarch64-linux-gnu-gcc ;;
linux) compiler=gcc ;;
*)
    echo "usage: $0 [--no-install] web | windows | arm64 | linux [LIBRARY...]" >&2
    exit 2
    ;;
esac
shift
prefix=$cache/$target
work=$cache/work/$target

missing_tool() {
    local tool
    for tool in "$compiler" cmake ninja pkg-config patch xz bzip2; do
        has "$tool" || { echo "$tool" && return; }
    done
}

# Unpacks and patches a library, unless its folder already holds just what sources.txt pins.
unpack() {
    local folder=$cache/sources/$1 pins checksum path patch
    pins=$(awk -v name="$1" '$1 == name { print $3, $4 }' "$cross/sources.txt")
    [[ $(cat "$folder/.pins" 2>/dev/null) == "$pins" ]] && return
    rm -rf "$folder"
    mkdir -p "$folder"
    while read -r checksum path; do
        download "$checksum" "$path" </dev/null
        if [[ $path != *.debian.tar.* ]]; then
            tar -xmf "$cache/downloads/${path##*/}" -C "$folder" --strip-components=1 --no-same-owner
            continue
        fi
        tar -xmf "$cache/downloads/${path##*/}" -C "$folder" --no-same-owner
        while read -r patch _; do
            # FreeType's manual and demonstrations are archives of their own, which are not fetched.
            if [[ ${patch:-#} == \#* ]] || grep -q '^+++ .*/ft2d' "$folder/debian/patches/$patch"; then continue; fi
            patch --silent --batch -p1 -d "$folder" -i "debian/patches/$patch"
        done <"$folder/debian/patches/series"
    done <<<"$pins"
    echo "$pins" >"$folder/.pins"
}

# The libraries to build: the target's own, and those asked for in this run or an earlier one.
library_names() {
    local name
    for name; do
        grep -qE "^$name +([a-z0-9?]+,)*${target}[?, ]" "$cross/sources.txt" || fail "there is no recipe for $name on $target"
    done
    awk -v target="$target" -v asked=" $* $(tr '\n' ' ' 2>/dev/null <"$prefix/.libraries") " '
        { targets = "," $2 "," }
        /^#/ || seen[$1]++ { next }
        index(targets, "," target ",") || (index(targets, "," target "?,") && index(asked, " " $1 " ")) { print $1 }
    ' "$cross/sources.txt"
}

build_libraries() {
    local name
    lock sources 8
    for name in $names; do unpack "$name"; done
    exec 8>&-

    # The build reads copies, so that every checkout and installation of Manx shares it, and it rebuilds only what changed.
    mkdir -p "$work/recipes" "$work/toolchains"
    cmake -E copy_if_different "$cross"/libraries/* "$work/recipes"
    cmake -E copy_if_different "$toolchains"/* "$work/toolchains"
    [[ $(cat "$work/compiler" 2>/dev/null) == "$compiler_version" ]] || rm -rf "$work/build"
    echo "$compiler_version" >"$work/compiler"
    echo "Building the libraries for $target in $prefix. The first time, this takes a few minutes."
    quietly "$work/configure.log" cmake -G Ninja -S "$work/recipes" -B "$work/build" \
        -DCMAKE_TOOLCHAIN_FILE="$work/toolchains/$target.cmake" -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DSOURCES="$cache/sources" -DDOWNLOADS="$cache/downloads" -DLIBRARIES="${names//$'\n'/;}"
    build_with_progress "$work/build.log" "$work/build" -k 0 install
    echo "$names" >"$prefix/.libraries"
}

if [[ -n $(missing_tool) ]]; then
    if $may_install; then "$cross/../setup.sh" "$target"; fi
    [[ -z $(missing_tool) ]] || fail "building for $target needs $(missing_tool), which is not on the path; $(dirname "$cross")/setup.sh $target installs it"
fi

toolchains=$cross/../../cmake/toolchains
compiler_version="$(command -v $compiler) $($compiler -dumpversion)"
if [[ $target == arm64 ]]; then
    inputs=("$cross/sysroot.sh")
else
    inputs=("$cross/sources.txt" "$cross"/libraries/* "$toolchains/$target.cmake")
fi
if [[ $target == linux ]]; then inputs+=("$cross"/linux-root.*); fi

lock "$target" 9
names=$(library_names "$@")
wanted=$({ cat "${inputs[@]}" && echo "$compiler_version $names"; } | sha256)
[[ $(cat "$prefix/.prepared" 2>/dev/null) == "$wanted" ]] && exit 0
mkdir -p "$work" "$prefix"
if [[ $target == linux ]]; then "$cross/linux-root.sh"; fi
if [[ $target == arm64 ]]; then "$cross/sysroot.sh"; else build_libraries; fi
echo "$wanted" >"$prefix/.prepared"
