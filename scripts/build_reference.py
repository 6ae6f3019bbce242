"""Builds the API reference from the public headers: a page a layer or kit, with every name linked to its declaration.

usage: build_reference.py [FOLDER]    (default: build/reference)
"""

import html
import re
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INTERNAL_HEADERS = {"bits.h", "lanes.h"}
BOILERPLATE = re.compile(r"^(#(include|if|else|endif|define MANX_)|MX_(BEGIN|END)_DECLS).*\n", re.MULTILINE)
INLINE_BODY = re.compile(r"^(?:static inline|MXI_INLINE) ([^{;]*?) \{$.*?^\}", re.MULTILINE | re.DOTALL)
NAME = re.compile(r"\b(?:mx_\w+|Mx[A-Z]\w+|MX_[A-Z0-9_]+)\b")
BEFORE_A_DECLARED_NAME = [
    r"^[^ #].*?\b(?=mx_\w+\()",  # a function
    r"^#define ",
    r"^\} ",  # a struct or an enum
    r"^typedef .*?\b(?=Mx\w+(?:[;(]|\)\())",
    r"^    (?=MX_)",  # an enum's member
    r"(?:^extern [\w *]+?|,) (?=MX_)",  # a constant
]
DECLARED = re.compile(f"(?:{'|'.join(BEFORE_A_DECLARED_NAME)})(\\w+)", re.MULTILINE)
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; color: #1d2330 }
pre { background: #f3f5f9; padding: .6rem .8rem; overflow-x: auto; font-size: 13px; margin: .3rem 0 }
p { margin: 1rem 0 0 } a { color: #1c57b0; text-decoration: none } :target { background: #ffe9a8 }
h2 { border-bottom: 1px solid #ccd; margin-top: 3rem } td { padding: 0 1rem 0 0; vertical-align: top }
"""


@dataclass
class Entry:
    comment: str
    code: str


@dataclass
class Header:
    name: str
    entries: list[Entry]  # the first is the comment at its top


def read_header(path: Path) -> Header:
    text = BOILERPLATE.sub("", path.read_text(encoding="utf-8"))
    text = INLINE_BODY.sub(r"\1;", text).replace("MX_API ", "")
    entries = []
    for paragraph in re.split(r"\n\n+(?! )", text.strip()):
        comment = re.match(r"(?://.*(?:\n|$))*", paragraph)
        assert comment
        entries.append(Entry(re.sub(r"^// ?", "", comment[0], flags=re.MULTILINE).strip(), paragraph[comment.end():]))
    return Header(str(path.relative_to(ROOT / "include")), entries)


def linked(text: str, pages: dict[str, str]) -> str:
    def link(name: re.Match[str]) -> str:
        return f'<a href="{pages[name[0]]}.html#{name[0]}">{name[0]}</a>' if name[0] in pages else name[0]

    return re.sub(r"`(.+?)`", r"<code>\1</code>", NAME.sub(link, html.escape(text, quote=False)))


def render_entry(entry: Entry, pages: dict[str, str]) -> str:
    anchors = "".join(f'<span id="{name}"></span>' for name in DECLARED.findall(entry.code))
    tag = "pre" if "\n    " in entry.comment else "p"  # an indented line is an example or a table
    comment = f"<{tag}>{linked(entry.comment, pages)}</{tag}>" if entry.comment else ""
    return anchors + comment + (f"<pre>{linked(entry.code, pages)}</pre>" if entry.code else "")


def write_page(path: Path, title: str, body: list[str]) -> None:
    head = f'<!doctype html><meta charset="utf-8"><title>{title}</title><style>{STYLE}</style><h1>{title}</h1>'
    path.write_text("\n".join([head, *body, ""]), encoding="utf-8")


def main() -> int:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build/reference"
    folder.mkdir(parents=True, exist_ok=True)
    groups = {group.name: [read_header(path) for path in sorted(group.glob("*.h")) if path.name not in INTERNAL_HEADERS]
              for group in sorted((ROOT / "include/manx").iterdir()) if group.is_dir()}
    pages = {name: group for group, headers in groups.items() for header in headers for entry in header.entries
             for name in DECLARED.findall(entry.code)}
    index = []
    for group, headers in groups.items():
        body = ['<a href="index.html">All headers</a>']
        index.append(f"<h2>{group}</h2><table>")
        for header in headers:
            body.append(f'<h2 id="{header.name}">&lt;{header.name}&gt;</h2>')
            body += [render_entry(entry, pages) for entry in header.entries]
            summary = linked(re.split(r"(?<=\.)\s", header.entries[0].comment)[0], pages)
            index.append(f'<tr><td><a href="{group}.html#{header.name}">{Path(header.name).name}</a><td>{summary}')
        index.append("</table>")
        write_page(folder / f"{group}.html", f"Manx: {group}", body)
    write_page(folder / "index.html", "Manx API reference", index)

    listed = (ROOT / "tests/api/declarations.txt").read_text(encoding="utf-8")
    absent = sorted(set(re.findall(r"^(\w+):", listed, re.MULTILINE)) - pages.keys())
    if absent:
        print(f"not in the reference: {' '.join(absent)}", file=sys.stderr)
    print(folder / "index.html")
    return 1 if absent else 0


if __name__ == "__main__":
    sys.exit(main())
