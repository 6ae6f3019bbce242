#!/usr/bin/env bash
# Installs the tree that is built in build/, and uses it from outside the checkout as a game's author would.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
prefix=$work/prefix
jobs=$(getconf _NPROCESSORS_ONLN)

step() {
    echo "$1 (at $SECONDS s)"
}

fail() {
    echo "check-install: $1" >&2
    exit 1
}

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2 && fail "this failed: $*"; }
}

runs() {
    "$1" --headless --frames 2 --screenshot "$work/frame.png"
}

# build_and_test PROJECT [CMAKE_OPTION...]
build_and_test() {
    quietly cmake -S "$1" -B "$1/build" -G Ninja -DCMAKE_BUILD_TYPE=None "${@:2}"
    quietly cmake --build "$1/build"
    quietly ctest --test-dir "$1/build" --output-on-failure --no-tests=error
}

step "The tarball, unpacked where it was not built for"
quietly cpack --config build/CPackConfig.cmake -B "$work/packages"
mkdir "$prefix"
tar -xf "$work"/packages/manx-*.tar.gz -C "$prefix" --strip-components=1
[[ -z $(find "$prefix" -type l -lname '/*') ]] || fail "a link leads out of the package"
! grep -rIlF "$checkout" "$prefix" || fail "those files name the checkout"
[[ -f $prefix/share/doc/manx/include/manx/manx.h ]] || fail "the manual's links to the headers are broken"
cd "$work"

step "The installed games"
for game in "$prefix"/bin/manx-*; do
    quietly runs "$game"
    # It must have been the installed content, and not the checkout's, that the game found.
    content=$(dirname "$(realpath "$game")")/content/$(basename "$game")
    if [[ -d $content ]]; then
        rm -r "$content"
        ! runs "$game" 2>/dev/null || fail "$game runs without its installed content"
    fi
done

if [[ -f /etc/debian_version ]]; then
    step "The Debian package"
    dpkg-deb --field packages/manx_*.deb Depends | grep -q 'libsdl' || fail "the package does not depend on SDL"
    dpkg-deb --extract packages/manx_*.deb deb
    quietly deb/usr/bin/manx new from-deb
    build_and_test from-deb
fi

step "find_package: each template, shared and static"
for template in blank fps third-person rpg retro; do
    quietly "$prefix/bin/manx" new "my $template" --template "$template"
    build_and_test "my $template" -DMANX_STATIC="$([[ $template == rpg ]] && echo ON || echo OFF)"
done
[[ $(ldd "my fps/build/bin/my-fps") == *libmanx_collision* ]] || fail "the shared libraries were not used"
[[ $(ldd "my rpg/build/bin/my-rpg") != *libmanx* ]] || fail "the static libraries were not used"
echo '{"targets_left": 3}' >"my fps/tests/play.json"
! ctest --test-dir "my fps/build" >/dev/null 2>&1 || fail "a replay test passed with the wrong state"
sed -i '/mx_sprite_batch_begin/d' "my blank/src/main.c"
quietly cmake --build "my blank/build"
! ctest --test-dir "my blank/build" >/dev/null 2>&1 || fail "a replay test passed though the game logged an error"

step "pkg-config, with a bare compiler"
export PKG_CONFIG_PATH
PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name manx.pc)")${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
examples=$prefix/share/doc/manx/examples
read -ra flags <<<"$(pkg-config --cflags --libs manx-tilemap manx-ui)"
cc "$examples/platformer.c" "${flags[@]}" -o platformer
cp -r "$examples/content/platformer" content
./platformer --headless --no-draw --input "$checkout/tests/examples/platformer.input" --state won.json
grep -q '"won"' won.json || fail "the platformer was not won"

step "Each header alone, as C11 and C++17"
strict=(-fsyntax-only -I"$prefix/include" -Wall -Wextra -Wconversion -Wshadow -Werror
    -Wno-unused-function -Wno-unused-const-variable)
# C++'s own <math.h> takes ten times as long to read as C's, so it is read only once, with all the headers together.
for compiler in "gcc -x c -std=c11" "clang -x c -std=c11" \
    "g++ -x c++ -std=c++17 -nostdinc++" "clang++ -x c++ -std=c++17 -nostdinc++"; do
    read -ra command <<<"$compiler"
    find "$prefix/include" -name '*.h' -print0 | xargs -0 -n 16 -P "$jobs" "${command[@]}" "${strict[@]}"
done
printf '#include "%s"\n' "$prefix"/include/manx/*.h >everything.cpp
g++ -std=c++17 "${strict[@]}" everything.cpp
clang++ -std=c++17 "${strict[@]}" everything.cpp

step "A packed game, moved, with Manx gone"
quietly cmake --build "my retro/build" --target pack-game
! grep -q 'No licence notice' log || fail "a library was packed without its licence notice"
mv "my retro/build/pack/my-retro" "shipped game"
! compgen -G "shipped game/lib/libX*" || fail "X11's libraries were packed"
! readelf --dynamic "shipped game/my-retro" | grep -F "$work" || fail "the packed game searches the author's folders"
rm -r "$prefix" "my retro"
quietly runs "shipped game/my-retro"
for library in "shipped game"/lib/*; do
    [[ $(ldd "shipped game/my-retro") == *"$library "* ]] || fail "$library is packed but not used"
done
compgen -G "shipped game/licenses/libvorbis*" >/dev/null || fail "Vorbis's licence notice is missing"

step "FetchContent, from the last commit"
cp -r "$checkout/tools/templates/fps" fetched
cat >fetched/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(fetched LANGUAGES C)
include(FetchContent)
FetchContent_Declare(manx GIT_REPOSITORY "${URL}" GIT_TAG "${COMMIT}")
FetchContent_MakeAvailable(manx)
manx_add_game(game SOURCES src/main.c KITS camera collision CONTENT content)
enable_testing()
manx_add_replay_test(play GAME game INPUT tests/play.input EXPECT tests/play.json)
END
build_and_test fetched -DURL="file://$checkout" -DCOMMIT="$(git -C "$checkout" rev-parse HEAD)"

step "The install checks passed"
