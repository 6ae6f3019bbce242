"""Builds the API reference from the public headers: a page a layer or kit, with every name linked to its declaration.

usage: build_reference.py [FOLDER]    (default: build/site)
"""

import html
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from site_pages import REFERENCE, ROOT, Group, Site, highlight, link

INCLUDE = ROOT / "include"
INTERNAL_HEADERS = {"bits.h", "lanes.h"}
BOILERPLATE = re.compile(r"^(#(include|if|else|endif|define MANX_)|MX_(BEGIN|END)_DECLS).*\n", re.MULTILINE)
INLINE_BODY = re.compile(r"^(?:static inline|MXI_INLINE) ([^{;]*?) \{$.*?^\}", re.MULTILINE | re.DOTALL)
BEFORE_A_DECLARED_NAME = [
    r"^[^ #].*?\b(?=mx_\w+\()",  # a function
    r"^#define ",
    r"^\} ",  # a struct or an enum
    r"^typedef .*?\b(?=Mx\w+(?:[;(]|\)\())",
    r"^    (?=MX_)",  # an enum's member
    r"(?:^extern [\w *]+?|,) (?=MX_)",  # a constant
]
DECLARED = re.compile(f"(?:{'|'.join(BEFORE_A_DECLARED_NAME)})(\\w+)", re.MULTILINE)
ADVANCED = re.compile(r"^Advanced: ", re.MULTILINE)
ADVANCED_BADGE = "<mark>Advanced</mark>"
INTRODUCTION = """<p>These pages are the public headers. <code>&lt;manx/manx.h&gt;</code> includes the whole framework.
For a kit, include <code>&lt;manx/KIT.h&gt;</code> and link <code>manx::KIT</code>. Most games need nothing that is
marked <mark>Advanced</mark>.</p>"""


@dataclass
class Entry:
    comment: str
    code: str


@dataclass
class Header:
    path: Path
    entries: list[Entry]  # the first is the comment at its top


def read_header(path: Path) -> Header:
    text = BOILERPLATE.sub("", path.read_text(encoding="utf-8"))
    text = INLINE_BODY.sub(r"\1;", text).replace("MX_API ", "")
    entries = []
    for paragraph in re.split(r"\n\n+(?! )", text.strip()):
        comment = re.match(r"(?://.*(?:\n|$))*", paragraph)
        assert comment
        entries.append(Entry(re.sub(r"^// ?", "", comment[0], flags=re.MULTILINE).strip(), paragraph[comment.end():]))
    return Header(path, entries)


def page_of(path: Path) -> str:
    """Where a header, or a folder of them, is in the site."""
    parts = path.relative_to(INCLUDE).parts
    if len(parts) < 2 or parts[1] == "manx.h":
        return REFERENCE
    return f"reference/{Path(parts[1]).stem}.html" + (f"#{parts[2]}" if len(parts) > 2 else "")


def render_comment(comment: str, site: Site, page: str) -> str:
    markup = ADVANCED.sub(f"{ADVANCED_BADGE} ", site.link_names(html.escape(comment, quote=False), page))
    return re.sub(r"`(.+?)`", r"<code>\1</code>", markup)


def render_entry(entry: Entry, site: Site, page: str) -> str:
    parts = [f'<span id="{name}"></span>' for name in DECLARED.findall(entry.code)]
    if entry.comment:
        tag = "pre" if "\n    " in entry.comment else "p"  # an indented line is an example or a table
        parts.append(f"<{tag}>{render_comment(entry.comment, site, page)}</{tag}>")
    if entry.code:
        parts.append(f"<pre>{site.link_names(highlight(entry.code), page)}</pre>")
    return f'<div class="entry">{"".join(parts)}</div>'


def render_summary(headers: list[Header], site: Site, page: str) -> str:
    """A table of headers, with the first sentence of each."""
    rows = []
    for header in headers:
        comment = header.entries[0].comment
        summary = render_comment(re.split(r"(?<=\.)\s", comment)[0], site, page)
        badge = ADVANCED_BADGE if ADVANCED.search(comment) and ADVANCED_BADGE not in summary else ""
        rows.append(f"<tr><td>{link(header.path.name, page_of(header.path), page)}<td>{summary} {badge}")
    return f'<div class="table"><table>{"".join(rows)}</table></div>'


def write_group(folder: Path, headers: list[Header], site: Site, contents: list[Group]) -> None:
    page = page_of(folder)
    body = [f"<h1>&lt;manx/{folder.name}.h&gt;</h1>", render_summary(headers, site, page)]
    for header in headers:
        body.append(f'<h2 id="{header.path.name}">manx/{folder.name}/{header.path.name}</h2>')
        body += [render_entry(entry, site, page) for entry in header.entries]
    site.write(page, f"{folder.name} - Manx reference", "\n".join(body), contents)


def build(site: Site) -> None:
    """Writes the reference, and fills in the site's declarations."""
    groups = {folder: [read_header(path) for path in sorted(folder.glob("*.h")) if path.name not in INTERNAL_HEADERS]
              for folder in sorted((INCLUDE / "manx").iterdir()) if folder.is_dir()}
    site.declarations = {name: page_of(folder) for folder, headers in groups.items() for header in headers
                         for entry in header.entries for name in DECLARED.findall(entry.code)}
    kits = [folder for folder in groups if (ROOT / "kits" / folder.name).is_dir()]
    parts = {"Framework": [folder for folder in groups if folder not in kits], "Kits": kits}
    contents = [(title, [(folder.name, page_of(folder)) for folder in folders]) for title, folders in parts.items()]
    index = ["<h1>API reference</h1>", INTRODUCTION]
    for folder in [*parts["Framework"], *kits]:
        write_group(folder, groups[folder], site, contents)
        index += [f"<h2>{folder.name}</h2>", render_summary(groups[folder], site, REFERENCE)]
    site.write(REFERENCE, "Manx reference", "\n".join(index), contents)


def main() -> int:
    site = Site(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build" / "site", [REFERENCE])
    build(site)
    listed = (ROOT / "tests/api/declarations.txt").read_text(encoding="utf-8")
    absent = sorted(set(re.findall(r"^(\w+):", listed, re.MULTILINE)) - site.declarations.keys())
    if absent:
        print(f"not in the reference: {' '.join(absent)}", file=sys.stderr)
    print(site.folder / REFERENCE)
    return 1 if absent else 0


if __name__ == "__main__":
    sys.exit(main())
