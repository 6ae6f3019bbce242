# shellcheck shell=bash
# What the scripts in this folder share. They source it.

cross=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/manx
jobs=$(getconf _NPROCESSORS_ONLN)
export cross cache jobs

has() {
    command -v "$1" >/dev/null
}

fail() {
    echo "$(basename "$0"): $1" >&2
    exit 1
}

sha256() {
    if has sha256sum; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# lock NAME DESCRIPTOR: waits until no other run holds the lock, and holds it until the descriptor is closed.
lock() {
    mkdir -p "$cache"
    eval "exec $2>\"\$cache/$1.lock\""
    if has flock && ! flock --nonblock "$2"; then
        echo "Waiting for another run that is preparing $1."
        flock "$2"
    fi
}

# quietly LOG COMMAND...: shows the command's output only if it fails.
quietly() {
    local log=$1
    shift
    "$@" >"$log" 2>&1 && return
    tail -n 40 "$log" >&2
    fail "$1 failed; $log has all that it printed"
}

# One line that rewrites itself on a terminal, and a line for each tenth elsewhere.
show_progress() {
    local line percent shown=0
    while IFS= read -r line; do
        [[ $line =~ ^\[([0-9]+)/([0-9]+)\] ]] || continue
        percent=$((100 * BASH_REMATCH[1] / BASH_REMATCH[2]))
        if [[ -t 1 ]]; then
            printf '  %d%%\r' "$percent"
        elif ((percent / 10 > shown)); then
            shown=$((percent / 10))
            echo "  $percent%"
        fi
    done
}

# build_with_progress LOG FOLDER NINJA-ARGUMENT...: as quietly, for a build.
build_with_progress() {
    NINJA_STATUS='[%f/%t] ' ninja -C "$2" -j "$jobs" "${@:3}" 2>&1 | tee "$1" | show_progress && return
    grep -v '^\[[0-9]*/' "$1" | tail -n 40 >&2
    fail "the build failed; $1 has all that it printed"
}

debian_mirror() {
    local mirror=${MANX_DEBIAN_MIRROR:-}
    if [[ -z $mirror ]] && has apt-get; then
        # shellcheck disable=SC2016 # The field is apt's, not the shell's.
        mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    fi
    [[ -n $mirror ]] || fail "apt knows no Debian mirror here; run apt-get update, or set MANX_DEBIAN_MIRROR to the address of one"
    echo "${mirror%/}"
}

# download SHA-256 PATH: leaves the file in the cache's downloads folder.
download() {
    local file=$cache/downloads/${2##*/} address
    [[ -f $file && $(sha256 <"$file") == "$1" ]] && return
    address=$(debian_mirror)/$2
    echo "Downloading ${2##*/}"
    mkdir -p "$cache/downloads"
    rm -f "$file"
    if [[ -x /usr/lib/apt/apt-helper ]]; then
        /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User="$(id -un)" download-file "$address" "$file" "SHA256:$1" >/dev/null
    else
        curl --fail --location --silent --show-error --output "$file" "$address"
    fi || fail "cannot download $address; a copy saved as $file would do"
    [[ $(sha256 <"$file") == "$1" ]] || fail "$address does not have the checksum $1"
}

# make_links_relative ROOT: an absolute link would lead out of the root, to this machine's own libraries.
make_links_relative() {
    local link
    find "$1" -type l -lname '/*' -print0 | while IFS= read -r -d '' link; do
        ln -sfnr "$1$(readlink "$link")" "$link"
    done
}

# unpack_libraries ROOT WORK 'PACKAGE...' APT-OPTION...: fills ROOT with those libraries and all that they depend on.
# apt works from lists of its own in WORK, so that nothing of the system's changes and no root is needed.
unpack_libraries() {
    local root=$1 work=$2 requested apt
    read -ra requested <<<"$3"
    mkdir -p "$work/lists/partial" "$work/archives/partial"
    : >"$work/status"
    apt=(apt-get "${@:4}" -o APT::Sandbox::User="$(id -un)" -o Debug::NoLocking=1 -o Acquire::Languages=none
        -o Dir::State::Lists="$work/lists" -o Dir::State::status="$work/status" -o Dir::Cache="$work")

    # One unreachable package source need not stop the others from being used.
    "${apt[@]}" update >"$work/update.log" 2>&1 || true
    quietly "$work/download.log" "${apt[@]}" install --download-only --no-install-recommends -y "${requested[@]}"

    # Programs and manuals are most of the packages' bulk, and a compiler needs none of them.
    rm -rf "$root"
    mkdir -p "$root"
    find "$work/archives" -name 'lib*.deb' -print0 -o -name 'zlib*.deb' -print0 -o -name '*-dev_*.deb' -print0 |
        xargs -0 -P "$jobs" -I {} dpkg-deb --extract {} "$root"
    rm -rf "$work/archives" "$root/usr/share/man"
    make_links_relative "$root"
}

# start_x_server FOLDER: starts an X server with no screen on a free display, and sets DISPLAY and its process, x_server.
start_x_server() {
    rm -f "$1/display"
    mkfifo "$1/display"
    Xvfb -displayfd 3 -screen 0 1280x1024x24 -nolisten tcp -noreset 3>"$1/display" 2>/dev/null &
    # shellcheck disable=SC2034 # The caller ends it.
    x_server=$!
    DISPLAY=:$(head -n 1 "$1/display")
    export DISPLAY
    unset WAYLAND_DISPLAY
}
