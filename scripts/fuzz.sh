#!/usr/bin/env bash
# Fuzzes parsers with libFuzzer, ASan and UBSan. What it finds goes in build-fuzz/faults/.
#   scripts/fuzz.sh                    every parser, briefly and with a fixed seed, as CI does
#   scripts/fuzz.sh SECONDS [NAME...]  each for that much CPU time, keeping its corpus in build-fuzz/corpus/
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

fuzz() {
    local seconds=$1 name=$2
    local corpus=build-fuzz/corpus/$name log=build-fuzz/$name.log length=("--seconds=$seconds")
    if ((seconds == 0)); then
        corpus=build-fuzz/brief/$name length=(-seed=1 -runs=3000 --seconds=3)
        rm -rf "$corpus"
    fi
    mkdir -p "$corpus" build-fuzz/faults
    # A file within the limits may ask for 512 MB. Such a request fails here, as it would on a small machine.
    if ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=256:quarantine_size_mb=32 \
        build-fuzz/bin/manx-fuzz "--parser=$name" "${length[@]}" -max_len=8192 -timeout=600 -report_slow_units=600 \
        -print_final_stats=1 "-artifact_prefix=build-fuzz/faults/$name-" "$corpus" "fuzz/inputs/$name" 2>"$log"; then
        echo "$name: no fault in $(sed -n 's/^stat::number_of_executed_units: *//p' "$log") inputs"
    else
        tail -n 60 "$log"
        echo "$name: FAILED; see $log"
        return 1
    fi
}

seconds=${1:-0}
if [[ ! $seconds =~ ^[0-9]+$ ]]; then
    sed -n '2,4s/^# //p' "${BASH_SOURCE[0]}" >&2
    exit 2
fi
names=("${@:2}")
if ((${#names[@]} == 0)); then
    mapfile -t names < <(basename -a fuzz/inputs/*/)
fi

cmake --preset fuzz --log-level=WARNING >/dev/null
cmake --build --preset fuzz -- --quiet
export -f fuzz
printf '%s\n' "${names[@]}" | xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'fuzz "$@"' fuzz "$seconds"
