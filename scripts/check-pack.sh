#!/usr/bin/env bash
# Packs each template with an installed Manx, and plays what is in the zips: on this system, in a Debian 11 root, under Wine
# and in Chromium. It needs a built tree in build/.
#
#   scripts/check-pack.sh [--brief] [linux] [windows] [web]
#
# --brief packs only the two templates that take every option and load a sound.
set -euo pipefail
# shellcheck source=scripts/cross/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/cross/common.sh"
checkout=$(cd "$cross/../.." && pwd)
templates=(blank fps third-person rpg retro)
packed=("${templates[@]}")
if [[ ${1:-} == --brief ]]; then packed=(rpg retro) && shift; fi
if [[ $# -eq 0 ]]; then set -- linux windows web; fi

work=$(mktemp -d /tmp/manx-pack.XXXXXX)
trap 'rm -rf "$work"; kill "${x_server:-}" 2>/dev/null || true' EXIT
manx="$work/Manx à moi/bin/manx"
title="José's \"猫\" <b> & \$x; C:\\new"
max_blank_bytes=4000000
debian_11=$cache/debian-11
export LC_ALL=C.UTF-8 SDL_AUDIODRIVER=dummy XDG_DATA_HOME=$work/data

step() {
    echo "$1 (at $SECONDS s)"
}

project() {
    echo "$work/L'été, \$1 [2] & co/Mon jeu $1"
}

# blank and fps stay as they are made, but for the way fps names its game. rpg takes every option, and retro loads a sound.
make_projects() {
    local template
    for template in "${templates[@]}"; do
        quietly "$work/log" "$manx" new "$(project "$template")" --template "$template"
    done
    sed -i '/manx_pack_game/d; s/find_package(manx [0-9.]*/find_package(manx 0.1/' "$(project fps)/CMakeLists.txt"

    echo "Thanks" >"$(project rpg)/Crédits.txt"
    echo "Accents" >"$(project rpg)/content/été.txt"
    # shellcheck disable=SC2016 # The variable is for CMake.
    sed -i 's/manx_pack_game(game/& ARCHIVE LICENSES Crédits.txt/; s/TITLE "[^"]*"/TITLE "${title}" VERSION 1.2.3/' \
        "$(project rpg)/CMakeLists.txt"
    sed -i '1r /dev/stdin' "$(project rpg)/CMakeLists.txt" <<<"set(title [[$title]])"

    ln -s "$checkout/games/retro/content/door.ogg" "$(project retro)/content/porte à.ogg"
    sed -i '/^static bool load(/a if (!mx_content_load_sound_effect(mx_game_content(game), "porte à").id) return false;' \
        "$(project retro)/src/main.c"
}

# pack TEMPLATE: packs it for $target, and unzips it in $game. The program is $name.
pack() {
    name=Mon-jeu-$1 game="$work/$target/José $1" zip="$(project "$1")/dist/Mon-jeu-$1-$target.zip"
    quietly "$work/$target.log" "$manx" pack "$(project "$1")" --for "$target"
    ! grep -i -A3 warning "$work/$target.log" || fail "packing $1 for $target gave a warning"
    mkdir -p "$game"
    unzip -q "$zip" -d "$game"
    [[ -z $(find "$game" -type l) ]] || fail "$zip holds a link"
    [[ $1 != rpg || -f $game/licenses/Crédits.txt ]] || fail "$zip lacks the game's own notice"
    check_notices "$1"
    step "$name-$target.zip is $(stat -c %s "$zip") bytes, and $(du -sb "$game" | cut -f 1) unzipped"
}

# Each library's notice is there if its code is, and only a desktop game that loads sounds has anything under the LGPL.
check_notices() {
    local notice wanted=(manx-LICENSE README.txt libpng zlib) unwanted=(vorbis mpg123)
    if [[ $1 == retro ]]; then wanted+=(vorbis ogg) unwanted=(); fi
    if [[ $1 == rpg ]]; then wanted+=(expat); fi
    case $target in
    linux) wanted+=(sdl2) ;;
    windows) wanted+=(sdl2 'mingw-w64*') ;;
    web) wanted+=(musl-COPYRIGHT 'emscripten*') unwanted=(mpg123) ;;
    esac
    if [[ $1 == retro && $target != web ]]; then wanted+=('mpg123/*.tar.*'); fi
    for notice in "${wanted[@]}"; do
        compgen -G "$game/licenses/$notice" >/dev/null || fail "$zip lacks the notice $notice"
    done
    for notice in "${unwanted[@]}"; do
        [[ ! -e $game/licenses/$notice ]] || fail "$zip has the notice of $notice, which it should not link"
    done
    local shared
    shared=$(find "$game" \( -name '*.so*' -o -name '*.dll' \) ! -name 'libmpg123*')
    [[ -z $shared ]] || fail "no licence asks for $shared to be a file of its own"
}

# check_state TEMPLATE STATE
check_state() {
    [[ ${2//[[:space:]]/} == "$(tr -d '[:space:]' <"$(project "$1")/tests/play.json")" ]] ||
        fail "the $target pack of $1 ended its replay with $2"
}

# replay TEMPLATE COMMAND...: plays the template's script from another folder than the game's.
replay() {
    local folder=$work/$target
    cp "$(project "$1")/tests/play.input" "$folder"
    rm -f "$folder/state.json"
    (cd "$folder" && quietly "$work/$target.log" timeout 120 "${@:2}" --no-draw --input play.input --state state.json)
    ! grep -E '^(error|warning): ' "$work/$target.log" || fail "the $target pack of $1 logged that"
    check_state "$1" "$(<"$folder/state.json")"
}

# A root with nothing but Debian 11's OpenGL, X11 and what they need.
make_debian_11() {
    local lists=$cache/work/debian-11
    [[ ! -f $debian_11/.unpacked ]] || return 0
    mkdir -p "$lists/none"
    echo "deb ${MANX_DEBIAN_11_MIRROR:-$(debian_mirror)} bullseye main" >"$lists/sources.list"
    unpack_libraries "$debian_11" "$lists" "libgl1 libegl1 libgl1-mesa-dri libxext6" \
        -o Dir::Etc::SourceList="$lists/sources.list" -o Dir::Etc::SourceParts="$lists/none"
    mkdir -p "$debian_11"/{dev,proc,tmp}
    touch "$debian_11/.unpacked"
}

# The game sees this system's /tmp, which has its folder and the X server's files, and no other file of it.
# shellcheck disable=SC2016 # The inner shell expands them.
in_debian_11=(unshare --map-root-user --mount sh -ec
    'for folder in /dev /proc /tmp; do mount --rbind $folder "$0$folder"; done; exec unshare --root="$0" --wd="$PWD" "$@"'
    "$debian_11")

check_linux_program() {
    local newest needed
    newest=$(find "$game" -type f \( -name "$name" -o -name '*.so*' \) -exec objdump -T {} + | grep -o 'GLIBC_[0-9.]*' |
        sort -V | tail -n 1)
    [[ $(printf '%s\n' "$newest" GLIBC_2.31 | sort -V | tail -n 1) == GLIBC_2.31 ]] || fail "$name needs $newest"
    needed=$(objdump -p "$game/$name" | awk '$1 == "NEEDED" { print $2 }')
    ! grep -vE '^(ld-linux|lib(c|m|dl|pthread|mpg123)\.so)' <<<"$needed" || fail "$name needs those libraries to start"
    ! objdump -p "$game/$name" | grep -E 'R(UN)?PATH +.*:' || fail "$name searches the author's folders"
}

# The game is known to be running, with its handlers in place, once it has begun its recording.
check_crash_log() {
    local player
    "$game/$name" --headless --record "$work/running.input" 2>"$work/crash.txt" &
    player=$!
    for _ in {1..600}; do [[ -s $work/running.input ]] || sleep 0.1; done
    kill -SEGV "$player"
    ! wait "$player" 2>/dev/null || fail "$name survived a crash"
    [[ -s $XDG_DATA_HOME/$name/crash.log ]] || fail "$name left no crash log"
    grep -qF "$XDG_DATA_HOME/$name" "$work/crash.txt" || fail "$name did not say where its crash log is"
}

check_linux() {
    local template can_chroot=true
    if unshare --map-root-user --mount true; then make_debian_11; else can_chroot=false; fi
    for template in "${packed[@]}"; do
        pack "$template"
        check_linux_program
        [[ $template != blank || $(du -sb "$game" | cut -f 1) -lt $max_blank_bytes ]] || fail "$zip is too large"
        replay "$template" "$game/$name" --headless
        if $can_chroot; then replay "$template" "${in_debian_11[@]}" "$game/$name"; fi
    done
    check_crash_log
    $can_chroot || echo "Debian 11 was skipped, and only symbol versions were checked: this system allows no user namespace"
}

check_windows_program() {
    local headers resources
    headers=$(x86_64-w64-mingw32-objdump -p "$game/$name.exe")
    [[ $headers == *"(Windows GUI)"* ]] || fail "$name.exe opens a console"
    (cd "$game" && x86_64-w64-mingw32-windres "$name.exe" -O res -o "$work/resources")
    resources=$(strings "$work/resources")
    [[ $resources == *'>UTF-8</activeCodePage>'* && $resources == *PerMonitorV2* ]] || fail "$name.exe lacks its manifest"
    python3 - "$work/resources" "$(project "$1")/icon.png" "${@:2}" <<'END' || fail "$name.exe lacks its icon, title or version"
import pathlib, sys
resources, icon = (pathlib.Path(path).read_bytes() for path in sys.argv[1:3])
sys.exit(not all(part in resources for part in [icon, *(f"\0{text}\0".encode("utf-16-le") for text in sys.argv[3:])]))
END
}

check_windows() {
    local template
    export WINEPREFIX=$cache/wine-for-packs
    mkdir -p "$WINEPREFIX"
    wineserver --persistent
    trap 'wineserver --kill || true' EXIT
    quietly "$work/$target.log" "$cross/wine.sh" wineboot
    for template in "${packed[@]}"; do
        pack "$template"
        if [[ $template == rpg ]]; then
            check_windows_program rpg "$title" 1.2.3
        else
            check_windows_program "$template" "Mon jeu $template" 0.1.0
        fi
        replay "$template" "$cross/wine.sh" "$game/$name.exe"
    done
}

check_web() {
    local template state
    "$checkout/scripts/setup-node.sh"
    for template in "${packed[@]}"; do
        pack "$template"
        ! grep -F '<b>' "$game/index.html" || fail "the title became part of the page's markup"
        state=$(timeout 200 node "$checkout/tests/web/smoke.js" "$game" "$(project "$template")/tests/play.input")
        check_state "$template" "$state"
    done
}

start_x_server "$work"
step "Installing"
quietly "$work/log" cmake --install "$checkout/build" --prefix "${manx%/bin/manx}"
make_projects

# The targets run side by side, since each has long steps that use one core.
checks=()
for target; do
    ("check_$target") &
    checks+=($!)
done
status=0
for check in "${checks[@]}"; do wait "$check" || status=1; done
[[ $status -eq 0 ]] || fail "a pack failed"
step "The pack checks passed"
