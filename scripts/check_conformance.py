"""Fails if a conformance test was skipped, or checked fewer cases than ../shared/conformance holds.

usage: check_conformance.py RESULTS.xml [CONFORMANCE-FOLDER]

RESULTS.xml comes from `ctest --output-junit`. Without the folder there is nothing to check.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

REPORT = re.compile(r"^conformance: (.+): (\d+) cases", re.MULTILINE)
LISTED_SETS = ("images", "sounds", "xnb", "xml", "tiled", "wad", "xact", "video", "wma")


def count_cases(folder: Path) -> dict[str, int]:
    """The size of each set of cases, taken from the files and not from the tests."""
    listed = {name: json.loads((folder / name / "expected.json").read_bytes()) for name in LISTED_SETS}
    counts = {name: len(files) for name, files in listed.items()}
    counts["tiled pictures"] = sum((folder / "tiled" / f"{name}.png").exists() for name in listed["tiled"])
    counts["gltf poses"] = sum(map(len, json.loads((folder / "gltf" / "expected.json").read_bytes()).values()))
    counts["frames"] = len(list(folder.glob("frames/*.json")))
    counts["math"] = sum(len(path.read_bytes().splitlines()) for path in folder.glob("math/*.tsv"))
    return counts


def find_faults(results: Path, held: dict[str, int]) -> Iterator[str]:
    unreported = set(held)
    for test in ElementTree.parse(results).iter("testcase"):
        name, output = test.attrib["name"], test.findtext("system-out", "")
        if test.find("skipped") is not None or ("conformance" in name and "[  SKIPPED ]" in output):
            yield f"{name} was skipped"
        for case_set, count in REPORT.findall(output):
            unreported.discard(case_set)
            if case_set not in held:
                yield f"{name} reports {case_set}, which this script cannot count"
            elif int(count) < held[case_set]:
                yield f"{name} checked {count} of the {held[case_set]} cases of {case_set}"
    for case_set in sorted(unreported):
        yield f"no test checked the {held[case_set]} cases of {case_set}"


def main() -> int:
    if len(sys.argv) not in (2, 3):
        print(__doc__, file=sys.stderr)
        return 2
    folder = Path(sys.argv[2]) if len(sys.argv) == 3 else Path(__file__).resolve().parents[2] / "shared/conformance"
    if not folder.is_dir():
        print("Conformance skipped: ../shared is absent")
        return 0
    held = count_cases(folder)
    faults = list(find_faults(Path(sys.argv[1]), held))
    for fault in faults:
        print(fault, file=sys.stderr)
    if not faults:
        print("Conformance, with no case left out:", ", ".join(f"{count} {name}" for name, count in held.items()))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
