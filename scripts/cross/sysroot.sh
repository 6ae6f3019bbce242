#!/usr/bin/env bash
# Unpacks this system's packages for ARM64 into the cache, as a root to compile against and for qemu to run programs in.
# prepare.sh runs it. apt works from lists of its own, so that nothing of the system's changes and no root is needed.
set -euo pipefail
# shellcheck source=scripts/cross/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

packages=(libc6-dev libsdl2-dev libpng-dev libjpeg-dev libfreetype-dev libfontconfig-dev libexpat1-dev libjansson-dev
    zlib1g-dev libzstd-dev liblz4-dev libvorbis-dev libflac-dev libopusfile-dev libmpg123-dev libode-dev libcmocka-dev
    libwebp-dev libmeshoptimizer-dev libegl-mesa0 libgl1-mesa-dri libgles2)
root=$cache/arm64
work=$cache/work/arm64

has apt-get || fail "the ARM64 libraries come from apt, which this system lacks; build on an ARM64 machine instead"
mkdir -p "$work/lists/partial" "$work/archives/partial"
: >"$work/status"
apt=(apt-get -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)" -o Debug::NoLocking=1
    -o Dir::State::Lists="$work/lists" -o Dir::State::status="$work/status" -o Dir::Cache="$work" -o Acquire::Languages=none)

echo "Downloading the libraries for ARM64 into $root."
# One unreachable package source need not stop the others from being used.
"${apt[@]}" update >"$work/update.log" 2>&1 || true
quietly "$work/download.log" "${apt[@]}" install --download-only --no-install-recommends -y "${packages[@]}"

# Programs and manuals are most of the packages' bulk, and a compiler needs none of them.
rm -rf "$root"
mkdir -p "$root"
find "$work/archives" -name 'lib*.deb' -print0 -o -name 'zlib*.deb' -print0 -o -name '*-dev_*.deb' -print0 |
    xargs -0 -P "$jobs" -I {} dpkg-deb --extract {} "$root"
rm -rf "$work/archives" "$root/usr/share/man"
make_links_relative "$root"
