#!/usr/bin/env bash
# Unpacks Debian 11's C library into the cache, with compilers that use it. A program that is linked against its glibc 2.31
# starts on that release and on later ones, of any distribution. prepare.sh runs it.
#
# The packages come from the mirror in MANX_DEBIAN_11_MIRROR if that is set, since old releases move to Debian's archive.
set -euo pipefail
# shellcheck source=scripts/cross/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

root=$cache/linux/root
work=$cache/work/linux/package
triplet=x86_64-linux-gnu
MANX_DEBIAN_MIRROR=${MANX_DEBIAN_11_MIRROR:-${MANX_DEBIAN_MIRROR:-}}

# CMake reads the outer archive, so that a system without dpkg will do.
unpack_package() {
    rm -rf "$work"
    mkdir -p "$work"
    (cd "$work" && cmake -E tar xf "$1")
    tar -xf "$work"/data.tar.* -C "$root" --no-same-owner
    rm -rf "$work"
}

# write_compiler NAME COMMAND: --sysroot alone is not enough, because gcc looks beside its own libraries first.
write_compiler() {
    cat >"$root/$1" <<END
#!/bin/sh
root=\${0%/*}
exec $2 --sysroot="\$root" -idirafter "\$root/usr/include/$triplet" -B"\$root/usr/lib/$triplet" \\
    -L"\$root/usr/lib/gcc/$triplet/10" -L"\$root/usr/lib/$triplet" -L"\$root/lib/$triplet" "\$@"
END
    chmod +x "$root/$1"
}

[[ $(gcc -dumpmachine) == x86_64-*linux* ]] || fail "a portable Linux program can be built only on x86-64 Linux"
wanted=$(cat "$cross"/linux-root.* | sha256)
[[ $(cat "$root/.unpacked" 2>/dev/null) == "$wanted" ]] && exit 0

rm -rf "$root"
mkdir -p "$root"
while read -r checksum path; do
    (download "$checksum" "$path" </dev/null) ||
        fail "if Debian 11 has left that mirror, set MANX_DEBIAN_11_MIRROR to the address of Debian's archive"
    unpack_package "$cache/downloads/${path##*/}"
done < <(grep -v '^#' "$cross/linux-root.txt")
make_links_relative "$root"
write_compiler cc gcc
write_compiler c++ "g++ -nostdinc++ -isystem \"\$root/usr/include/c++/10\" -isystem \"\$root/usr/include/$triplet/c++/10\""
echo "$wanted" >"$root/.unpacked"
