"""Writes the calls of test_null.c: each listed function, with each argument that the NULL rule covers NULL in turn.

usage: null_calls.py OUTPUT.c KIT...
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
HEADERS = ROOT / "include" / "manx"
DECLARATIONS = (HERE / "declarations.txt").read_text(encoding="utf-8")
FUNCTION = re.compile(r"^(?:MX_API|static inline) [^(;]*?\b(mx_\w+)\(", re.MULTILINE)

FIELDS: dict[str, list[str]] = {}
for owner, field in re.findall(r"^(Mx\w+)\.(\w+):", DECLARATIONS, re.MULTILINE):
    FIELDS.setdefault(owner, []).append(field)
STRUCTS = set(re.findall(r"^(Mx\w+): struct ", DECLARATIONS, re.MULTILINE))
OPAQUE = STRUCTS - set(FIELDS)
HANDLES = {name for name, fields in FIELDS.items() if fields == ["id"]}


def split_parameters(text: str) -> list[str]:
    parameters, depth = [""], 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if character == "," and depth == 0:
            parameters.append("")
        else:
            parameters[-1] += character
    return [parameter.strip() for parameter in parameters if parameter.strip() not in ("void", "...")]


def pointee(parameter: str) -> str | None:
    match = re.fullmatch(r"(?:const )?(\w+) \*", parameter)
    return match[1] if match else None


def is_covered(parameter: str, is_first: bool, is_math: bool) -> bool:
    if parameter == "const char *" or parameter in HANDLES or pointee(parameter) in OPAQUE:
        return True
    return is_first and not is_math and pointee(parameter) in STRUCTS


def argument(parameter: str, is_null: bool) -> str:
    if is_null or "(" in parameter:
        return f"({parameter}){{0}}"
    if parameter == "const char *":
        return '"x"'
    if parameter in HANDLES:
        return f'({parameter}){{null_test_handle("{parameter}")}}'
    if parameter.endswith("*"):
        return f'null_test_object("{pointee(parameter)}")'
    return f"({parameter}){{0}}"


def calls(layers: dict[str, str]) -> Iterator[tuple[str, int, str]]:
    """Each call's function, the place of its NULL from 1 (0 when every argument is zero), and its arguments."""
    for name, text in re.findall(r"^(mx_\w+): [^(]*\((.*)\)$", DECLARATIONS, re.MULTILINE):
        if name not in layers:
            continue
        parameters = split_parameters(text)
        covered = [is_covered(each, index == 0, layers[name] == "math") for index, each in enumerate(parameters)]
        for place in (index for index, is_wanted in enumerate(covered) if is_wanted):
            yield name, place + 1, ", ".join(argument(each, index == place) for index, each in enumerate(parameters))
        if len(parameters) > 1 and covered[0]:
            yield name, 0, ", ".join(argument(each, True) for each in parameters)


def main() -> None:
    absent = {kit.name for kit in (ROOT / "kits").iterdir()} - set(sys.argv[2:])
    headers = [path.relative_to(HEADERS) for path in sorted(HEADERS.rglob("*.h"))]
    headers = [path for path in headers if path.parts[0].removesuffix(".h") not in absent]
    layers = {
        name: path.parts[0]
        for path in headers
        for name in FUNCTION.findall((HEADERS / path).read_text(encoding="utf-8"))
    }
    lines = ['#include "null_calls.h"', *(f"#include <manx/{path.as_posix()}>" for path in headers)]
    rows = []
    for name, place, arguments in calls(layers):
        lines.append(f"static void call_{name}_{place}(void) {{ (void){name}({arguments}); }}")
        rows.append(f'{{"{name}", {place}, call_{name}_{place}}},')
    lines += ["const NullCall NULL_CALLS[] = {", *rows, "};", f"const int NULL_CALL_COUNT = {len(rows)};", ""]
    Path(sys.argv[1]).write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
