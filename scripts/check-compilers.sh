#!/usr/bin/env bash
# Compiles everything but the tests with conda-forge's newest GCC and clang, with warnings as errors, so that a current
# system's compiler finds nothing that this system's missed.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

if ! command -v micromamba >/dev/null; then
    echo "Newest compilers skipped: micromamba is absent"
    exit 0
fi

compilers=${XDG_CACHE_HOME:-$HOME/.cache}/manx/compilers
if [[ ! -x $compilers/bin/clang ]]; then
    micromamba create --yes --quiet --prefix "$compilers" --channel conda-forge gcc_impl_linux-64 clang
fi

# These compilers bring an old C library of their own, but the libraries that Manx uses were built against the system's.
multiarch=$(gcc -print-multiarch)
flags="--sysroot=/ -isystem /usr/include/$multiarch -B/usr/lib/$multiarch -L/usr/lib/$multiarch"
flags+=" -Wl,-rpath-link,/usr/lib/$multiarch"

check() {
    local name=$1 compiler=$2 optimisation=$3
    "$compiler" --version | sed -n 1p
    cmake --preset developer -B "build-$name" --log-level=WARNING -DMANX_BUILD_TESTS=OFF -DMANX_INSTALL=OFF \
        -DCMAKE_C_COMPILER="$compiler" -DCMAKE_C_FLAGS="$flags -Wno-unused-command-line-argument" \
        -DCMAKE_C_FLAGS_RELEASE="$optimisation" >/dev/null
    # Linking would show nothing about the compiler.
    ninja -C "build-$name" -t targets all | sed -n 's/\.c\.o: .*/.c.o/p' | xargs cmake --build "build-$name" -- --quiet -k 0
}

# Many of GCC's warnings come from its optimiser, so it runs as it does for users. None of clang's do.
check gcc "$compilers/bin/x86_64-conda-linux-gnu-gcc" "-O3 -DNDEBUG"
# This clang's own configuration would put other libraries' headers, such as GNU libiconv's, before the system's.
check clang "$compilers/bin/clang" "-O0 --no-default-config"
