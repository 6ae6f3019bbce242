"""Checks docs/xna-names.tsv against the headers and, given --outside, against the outside list of XNA's API."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
XNA_API = ROOT.parent / "shared/conformance/xna4-api.tsv"
EXIT_SKIPPED = 77

# What the README lists as limits. Nothing else may be missing.
LIMITS = {"MediaLibrary"}


def read_table(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]


def declared_names() -> set[str]:
    """Every identifier in the headers' code, and Struct.word for each one in a struct."""
    headers = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "include").rglob("*.h"))
    code = re.sub(r"//.*", "", headers)
    names = set(re.findall(r"\w+", code))
    for struct, body in re.findall(r"^(?:typedef )?struct (\w+) \{(.*?)^\}", code, re.MULTILINE | re.DOTALL):
        names.update(f"{struct}.{word}" for word in re.findall(r"\w+", body))
    return names


def check_headers(rows: list[list[str]]) -> Iterator[str]:
    names = declared_names()
    for xna_type, member, name, *reason in rows:
        if name == "none" and not reason:
            yield f"{xna_type}.{member} has no reason"
        elif name == "missing" and not LIMITS.intersection(reason):
            yield f"{xna_type}.{member} is missing, and is not a stated limit"
        elif name not in ("none", "missing") and name not in names:
            yield f"{xna_type}.{member}: {name} is not in the headers"
        for mentioned in sorted(set(re.findall(r"\bmx_\w+", " ".join(reason))) - names):
            yield f"{xna_type}.{member}: {mentioned} is not in the headers"


def check_outside(rows: list[list[str]]) -> Iterator[str]:
    mapped = {(row[0], row[1]): row[2] for row in rows}
    declarations = (ROOT / "tests/api/declarations.txt").read_text(encoding="utf-8")
    values = dict(re.findall(r"^(MX_\w+): Mx\w+ (-?\d+)$", declarations, re.MULTILINE))
    for _, xna_type, kind, member, value in read_table(XNA_API):
        name = mapped.get((xna_type, member))
        if name is None:
            yield f"{xna_type}.{member} is not in the table"
        elif kind == "event" and name.startswith("mx_") and "_on_" not in name:
            yield f"{xna_type}.{member} is an event, but {name} takes no callback"
        elif kind == "enum" and value and name not in ("none", "missing") and values.get(name) != value:
            yield f"{xna_type}.{member} is {value}, but {name} is {values.get(name)}"


def main() -> int:
    outside = sys.argv[1:] == ["--outside"]
    if outside and not XNA_API.exists():
        print("skipped: ../shared is absent")
        return EXIT_SKIPPED
    rows = read_table(ROOT / "docs/xna-names.tsv")
    faults = list(check_outside(rows) if outside else check_headers(rows))
    for fault in faults:
        print(fault)
    counts = Counter(row[2] if row[2] in ("none", "missing") else "named" for row in rows)
    print(f"{len(rows)} members: {counts['named']} have a C name, {counts['none']} have no meaning in C, "
          f"{counts['missing']} are missing")
    for limit, count in Counter(row[3] for row in rows if row[2] == "missing").most_common():
        print(f"    missing from {limit}: {count}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
