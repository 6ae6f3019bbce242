"""Checks the manual: each C block is a run of lines from a compiled file, each link and API name exists, and each page
is in the contents. It builds the web pages to follow their links, or takes a whole site that is built already.

usage: check_docs.py [SITE]
"""

import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import build_manual
from site_pages import MANUAL, REFERENCE, ROOT, Site, find_broken_links

COMPILED_FOLDERS = ("docs/samples", "examples", "games", "include", "tools/templates")
C_BLOCK = re.compile(r"^ *```c\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
API_NAME = re.compile(r"\b(?:mx_[a-z0-9_]+|Mx[A-Z]\w+|MX_[A-Z0-9_]+)\b")
QUOTED_NAME = re.compile(f"`({API_NAME.pattern})[`(]")


def without_layout(code: str) -> str:
    """The code's lines without indentation or blank ones, between newlines so that only whole lines match."""
    return "\n" + "".join(line.strip() + "\n" for line in code.splitlines() if line.strip())


def find_faults(root: Path) -> Iterator[str]:
    paths = [path for folder in COMPILED_FOLDERS for path in (root / folder).rglob("*.[ch]")]
    sources = [without_layout(path.read_text(encoding="utf-8")) for path in paths]
    names = {name for source in sources for name in API_NAME.findall(source)}
    listed = {MANUAL, *(page for _, links in build_manual.read_contents() for _, page in links)}
    for page in build_manual.find_pages():
        text = page.read_text(encoding="utf-8")
        faults = [(block.start(), "this C block is not in any compiled file") for block in C_BLOCK.finditer(text)
                  if not any(without_layout(block[1]) in source for source in sources)]
        if build_manual.page_of(page) not in listed:
            faults.append((0, "this page is not in the README's table of contents"))
        faults += [(name.start(), f"{name[1]} is not in the API") for name in QUOTED_NAME.finditer(text)
                   if not any(known == name[1] or known.startswith(name[1].rstrip("_") + "_") for known in names)]
        for position, fault in sorted(faults):
            line = text.count("\n", 0, position) + 1
            yield f"{page.relative_to(root)}:{line}: {fault}"


def check_links() -> list[str]:
    if len(sys.argv) > 1:
        return list(find_broken_links(Path(sys.argv[1])))
    with tempfile.TemporaryDirectory() as folder:
        build_manual.build(Site(Path(folder), [MANUAL, REFERENCE]))
        return list(find_broken_links(Path(folder)))


def main() -> int:
    faults = [*find_faults(ROOT), *check_links()]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
