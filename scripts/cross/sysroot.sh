#!/usr/bin/env bash
# Unpacks this system's packages for ARM64 into the cache, as a root to compile against and for qemu to run programs in.
# prepare.sh runs it.
set -euo pipefail
# shellcheck source=scripts/cross/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

packages=(libc6-dev libsdl2-dev libpng-dev libjpeg-dev libfreetype-dev libfontconfig-dev libexpat1-dev libjansson-dev
    zlib1g-dev libzstd-dev liblz4-dev libvorbis-dev libflac-dev libopusfile-dev libmpg123-dev libode-dev libcmocka-dev
    libwebp-dev libmeshoptimizer-dev libenet-dev libegl-mesa0 libgl1-mesa-dri libgles2)

has apt-get || fail "the ARM64 libraries come from apt, which this system lacks; build on an ARM64 machine instead"
echo "Downloading the libraries for ARM64 into $cache/arm64."
unpack_libraries "$cache/arm64" "$cache/work/arm64" "${packages[*]}" -o APT::Architecture=arm64 -o APT::Architectures=arm64
