"""Checks that code which a game's state depends on calls nothing whose result differs between C libraries."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
KITS = ("ai", "camera", "collision", "net", "particles", "physics", "retro", "rigid", "rpg", "tilemap", "xact")
FOLDERS = ("include/manx", "src/math", *(f"kits/{kit}" for kit in KITS), "games", "tools/templates")
EXEMPT = "src/math/portable.c"  # calls the C library while portable math is off
NAMES = "a?(?:sin|cos|tan)h?|atan2|exp(?:2|m1)?|log(?:2|10|1p)?|pow|hypot|cbrt|fmin|fmax|rand"
CALL = re.compile(rf"(?<![\w.>])((?:{NAMES})f?)\(")


def main() -> int:
    paths = [path for folder in FOLDERS for path in sorted((ROOT / folder).rglob("*.[ch]")) if path != ROOT / EXEMPT]
    faults = [
        f"{path.relative_to(ROOT)}:{number}: {match[1]} differs between C libraries: see docs/math.md"
        for path in paths
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        for match in CALL.finditer(line.partition("//")[0])
    ]
    print(*faults, f"{len(paths)} files", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
