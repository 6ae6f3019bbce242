#!/usr/bin/env bash
# Installs what is missing, builds, and starts a game or example.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

usage() {
    echo "usage: ./run.sh [NAME [ARGS...]]    (default: fps; ./run.sh NAME --help lists the ARGS)"
    echo "       ./run.sh --web [NAME]      builds every game and example for a browser, and serves them"
    echo "       ./run.sh --windows [NAME [ARGS...]]    builds for Windows, and runs under Wine"
    echo "Games:    $(cd "$root/games" && echo */ | tr -d /)"
    echo "Examples: $(cd "$root/examples" && echo *.c | sed 's/\.c\b//g')"
}

platform=native
case "${1:-}" in --web | --windows) platform=${1#--} && shift ;; esac

name=fps page=()
case "${1:-}" in
-h | --help) usage && exit 0 ;;
"" | -*) ;;
*) name=$1 page=("$1") && shift ;;
esac

if [[ $name != */* && -f $root/games/$name/CMakeLists.txt ]]; then
    program=manx-$name
elif [[ $name != */* && -f $root/examples/$name.c ]]; then
    program=example-$name
else
    echo "run.sh: there is no game or example named \"$name\"" >&2
    usage >&2
    exit 2
fi

if [[ $platform == web ]]; then
    if [[ $# -gt 0 ]]; then usage >&2 && exit 2; fi
    "$root/scripts/build-site.sh" >&2
    exec python3 "$root/scripts/serve_site.py" "${page[@]}"
fi

# Standard output is left to the program, whose --stats may be piped.
build_natively() (
    cd "$root"
    scripts/setup.sh build
    if [[ ! -f build/build.ninja ]]; then
        cmake --preset default --log-level=WARNING >/dev/null
        cmake --build build --target programs
    fi
    cmake --build build --target "$program"
) >&2

if [[ $platform == windows ]]; then
    folder=$root/build-windows run=("$root/scripts/cross/run-windows.sh" "$program")
else
    folder=$root/build run=("$root/build/bin/$program")
    build_natively
fi

has_flag() {
    local flag=$1 argument
    shift
    for argument; do [[ $argument == "$flag" || $argument == "$flag="* ]] && return 0; done
    return 1
}

has_display() {
    [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} || $(uname) == Darwin ]]
}

if has_display || has_flag --headless "$@" || has_flag --help "$@"; then
    exec "${run[@]}" "$@"
fi

echo "There is no display, so $program runs headless." >&2
flags=(--headless)
has_flag --frames "$@" || has_flag --input "$@" || flags+=(--frames 120)
screenshot=$folder/$name.png previous=
for argument; do
    [[ $previous == --screenshot ]] && screenshot=$argument
    [[ $argument == --screenshot=* ]] && screenshot=${argument#*=}
    previous=$argument
done
has_flag --screenshot "$@" || flags+=(--screenshot "$screenshot")
"${run[@]}" "${flags[@]}" "$@"
echo "Screenshot: $screenshot"
