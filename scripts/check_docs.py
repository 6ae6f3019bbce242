"""Checks the manual: each C block is a run of lines from a compiled file, and each link and API name exists."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

COMPILED_FOLDERS = ("docs/samples", "examples", "games", "include", "tools/templates")
C_BLOCK = re.compile(r"^ *```c\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\(([^)#:\s]+)(?:#[^)]*)?\)")
API_NAME = re.compile(r"\b(?:mx_[a-z0-9_]+|Mx[A-Z]\w+|MX_[A-Z0-9_]+)\b")
QUOTED_NAME = re.compile(f"`({API_NAME.pattern})[`(]")


def without_layout(code: str) -> str:
    """The code's lines without indentation or blank ones, between newlines so that only whole lines match."""
    return "\n" + "".join(line.strip() + "\n" for line in code.splitlines() if line.strip())


def find_faults(root: Path) -> Iterator[str]:
    paths = [path for folder in COMPILED_FOLDERS for path in (root / folder).rglob("*.[ch]")]
    sources = [without_layout(path.read_text(encoding="utf-8")) for path in paths]
    names = {name for source in sources for name in API_NAME.findall(source)}
    for page in sorted([*root.glob("*.md"), *(root / "docs").rglob("*.md")]):
        text = page.read_text(encoding="utf-8")
        faults = [(block.start(), "this C block is not in any compiled file") for block in C_BLOCK.finditer(text)
                  if not any(without_layout(block[1]) in source for source in sources)]
        faults += [(link.start(), f"{link[1]} does not exist") for link in LINK.finditer(text)
                   if not (page.parent / link[1]).exists()]
        faults += [(name.start(), f"{name[1]} is not in the API") for name in QUOTED_NAME.finditer(text)
                   if not any(known == name[1] or known.startswith(name[1].rstrip("_") + "_") for known in names)]
        for position, fault in sorted(faults):
            line = text.count("\n", 0, position) + 1
            yield f"{page.relative_to(root)}:{line}: {fault}"


def main() -> int:
    faults = list(find_faults(Path(__file__).resolve().parent.parent))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
