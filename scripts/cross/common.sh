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
