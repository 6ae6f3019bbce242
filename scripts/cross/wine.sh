#!/usr/bin/env bash
# Runs a Windows program under Wine: scripts/cross/wine.sh PROGRAM.exe [ARGS...]
# Unless WINEPREFIX names another, the Windows folders are in Manx's cache, so that the user's own stay as they are.
set -euo pipefail
export WINEPREFIX=${WINEPREFIX:-${XDG_CACHE_HOME:-$HOME/.cache}/manx/wine} WINEDEBUG=${WINEDEBUG:--all}
[[ -d $WINEPREFIX ]] || mkdir -p "$WINEPREFIX"

# Nothing offers to install .NET or a browser, adds to the desktop's menus, or waits in a debugger after a crash.
export WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d${WINEDLLOVERRIDES:+;$WINEDLLOVERRIDES}"

# Wine reads file names and arguments in the locale's encoding.
[[ ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} == *[Uu][Tt][Ff]* ]] || export LC_ALL=C.UTF-8
exec wine "$@"
