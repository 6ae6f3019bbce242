"""Holds the public headers to declarations.txt, so that nothing a program may use is removed or changed.

New declarations must be listed too: --add does that, and drops only the old value of a count that has grown.
"""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parent.parent / "include"
LIST = HERE / "declarations.txt"
EXIT_SKIPPED = 77

PUBLIC = re.compile(r"mx_|Mx[A-Z]|MX_")
# A release may raise a limit or the version, and how the helper macros expand depends on the compiler.
FREE_VALUE = re.compile(r"MX_(\w+_)?MAX_|MX_VERSION_|MX_(API|COLD|PRINTF|LITERAL|BEGIN_DECLS|END_DECLS)$")
# The number of an enum's values grows with the enum.
COUNT = re.compile(r"(MX_\w+_COUNT): \w+ (\d+)$")
# The one enum whose values do not begin with its whole name.
SHORT_PREFIXES = {"MxEffectStateKind": "MX_EFFECT_STATE_"}

Node = dict[str, Any]


def run_clang(*flags: str) -> str:
    source = "".join(f"#include <{path.relative_to(INCLUDE)}>\n" for path in sorted(INCLUDE.glob("manx/**/*.h")))
    command = ["clang", "-std=c11", f"-I{INCLUDE}", *flags, "-x", "c", "-"]
    return subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout


def type_of(node: Node) -> str:
    return str(node["type"]["qualType"]).replace("_Bool", "bool")


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def fields(record: Node, prefix: str) -> Iterator[str]:
    """Each field with its place, on which an initialiser without designators depends."""
    unions = iter(children(record, "RecordDecl"))
    for index, field in enumerate(children(record, "FieldDecl")):
        if "name" in field:
            yield f"{prefix}.{field['name']}: field {index}, {type_of(field)}"
        else:
            yield from fields(next(unions), prefix)


def written_value(node: Node) -> int | None:
    if node["kind"] == "ConstantExpr":
        return int(node["value"])
    return next((value for child in node.get("inner", []) if (value := written_value(child)) is not None), None)


def enumerators(enum: Node) -> Iterator[str]:
    value = -1
    for member in children(enum, "EnumConstantDecl"):
        written = written_value(member)
        value = value + 1 if written is None else written
        is_limit = "name" not in enum and FREE_VALUE.match(member["name"])
        yield f"{member['name']}: constant" if is_limit else f"{member['name']}: {enum.get('name', 'constant')} {value}"


def declarations() -> Iterator[str]:
    for node in json.loads(run_clang("-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
        if node["kind"] == "EnumDecl":
            yield from enumerators(node)
        elif node["kind"] == "RecordDecl":
            yield from fields(node, node.get("name", ""))
        elif node["kind"] in ("FunctionDecl", "VarDecl", "TypedefDecl"):
            yield f"{node['name']}: {type_of(node)}"
    for name, parameters, body in re.findall(r"^#define (\w+)(\(.*?\))? ?(.*)$", run_clang("-E", "-dM"), re.MULTILINE):
        yield f"{name}: macro{parameters}" + ("" if parameters or FREE_VALUE.match(name) else f" {body}")


def is_outgrown(line: str, current: set[str]) -> bool:
    """Whether a listed line is a count that has since become larger."""
    old = COUNT.match(line)
    counts = map(COUNT.match, current)
    return bool(old) and any(new and new[1] == old[1] and int(new[2]) > int(old[2]) for new in counts)


def misnamed_values(current: set[str]) -> list[str]:
    """The enum values of which no name begins with their type's, as MX_CULL_MODE_NONE does with MxCullMode."""
    names: dict[tuple[str, str], list[str]] = {}
    for name, enum, value in re.findall(r"^(MX_\w+): (Mx\w+) (-?\d+)$", "\n".join(sorted(current)), re.MULTILINE):
        whole = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", enum.removesuffix("Flags")).upper() + "_"
        names.setdefault((SHORT_PREFIXES.get(enum, whole), value), []).append(name)
    return [each[0] for (prefix, _), each in names.items() if not any(name.startswith(prefix) for name in each)]


def main() -> int:
    if not shutil.which("clang"):
        print("skipped: clang is absent")
        return EXIT_SKIPPED
    current = {line for line in declarations() if PUBLIC.match(line)}
    listed = set(LIST.read_text(encoding="utf-8").splitlines())
    listed -= {line for line in listed - current if is_outgrown(line, current)}
    if sys.argv[1:] == ["--add"]:
        listed |= current
        LIST.write_text("".join(f"{line}\n" for line in sorted(listed)), encoding="utf-8")
    for line in sorted(listed - current):
        print(f"removed or changed: {line}")
    for line in sorted(current - listed):
        print(f"not listed (run tests/api/declarations.py --add): {line}")
    misnamed = misnamed_values(current)
    for name in misnamed:
        print(f"does not begin with its enum's name: {name}")
    print(f"{len(current)} public declarations")
    return 0 if current == listed and not misnamed else 1


if __name__ == "__main__":
    sys.exit(main())
