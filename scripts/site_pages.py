"""What the site's sections share: the frame around a page, C with colours and links, and the check of the links."""

import html
import posixpath
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path
from string import Template
from urllib.parse import quote, unquote, urlsplit

ROOT = Path(__file__).resolve().parent.parent

# Each section's first page. A page is named by its path from the top of the site.
GALLERY, MANUAL, REFERENCE = "index.html", "manual/index.html", "reference/index.html"
TITLES = {GALLERY: "Games", MANUAL: "Manual", REFERENCE: "Reference"}

API_NAME = re.compile(r"\b(?:mx_\w+|Mx[A-Z]\w+|MX_[A-Z0-9_]+)\b")
C_TOKEN = re.compile(
    r"""(?P<i>//.*)|(?P<em>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
    r"|(?P<b>^#\w+|\b(?:bool|break|case|char|const|continue|default|double|else|enum|extern|false|float|for|if|int"
    r"|return|sizeof|static|struct|switch|true|typedef|union|void|while)\b)|[<>&]",
    re.MULTILINE,
)

Group = tuple[str, list[tuple[str, str]]]  # a heading in the contents, with a label and an address for each link


def address(target: str, page: str) -> str:
    """How `page` refers to `target`, which may end in a #fragment. It is relative, so the site works in any folder."""
    path, mark, fragment = target.partition("#")
    return quote(posixpath.relpath(path, posixpath.dirname(page) or ".")) + mark + quote(fragment)


def link(label: str, target: str, page: str, is_current: bool = False) -> str:
    return f'<a href="{address(target, page)}"{" aria-current=page" if is_current else ""}>{html.escape(label)}</a>'


def highlight(code: str) -> str:
    def mark(token: re.Match[str]) -> str:
        text = html.escape(token[0], quote=False)
        return f"<{token.lastgroup}>{text}</{token.lastgroup}>" if token.lastgroup else text

    return C_TOKEN.sub(mark, code)


@dataclass
class Site:
    folder: Path
    sections: list[str]
    declarations: dict[str, str] = field(default_factory=dict)  # the reference's page for each name

    def link_names(self, markup: str, page: str) -> str:
        def declared(name: re.Match[str]) -> str:
            home = self.declarations.get(name[0])
            return link(name[0], f"{home}#{name[0]}", page) if home else name[0]

        return API_NAME.sub(declared, markup)

    def write(self, page: str, title: str, body: str, contents: list[Group]) -> None:
        """Writes a page in the site's frame. Only `body` is markup."""
        section = {"manual": MANUAL, "reference": REFERENCE}.get(page.partition("/")[0], GALLERY)
        groups = [f"<h2>{html.escape(heading)}</h2>"
                  + "".join(link(label, target, page, target == page) for label, target in links)
                  for heading, links in contents]
        text = Template((ROOT / "web" / "site.html").read_text(encoding="utf-8")).substitute(
            title=html.escape(title), style=address("site.css", page), home=address(self.sections[0], page),
            sections="".join(link(TITLES[first], first, page, first == section) for first in self.sections),
            body=body, contents="\n".join(groups))
        self.place(page).write_text(text, encoding="utf-8")
        shutil.copy(ROOT / "web" / "site.css", self.folder)

    def place(self, page: str) -> Path:
        path = self.folder / page
        path.parent.mkdir(parents=True, exist_ok=True)
        return path


class Links(HTMLParser):
    """A page's ids, and the addresses that it links to or loads."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.ids: set[str] = set()
        self.addresses: set[str] = set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.ids.update(value for name, value in attrs if name == "id" and value)
        self.addresses.update(value for name, value in attrs if name in ("href", "src") and value)


def find_broken_links(folder: Path) -> Iterator[str]:
    """Follows every link within the site, to its file and to its #fragment."""
    files = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    pages = {name: Links(folder / name) for name in sorted(files) if name.endswith(".html")}
    for name, page in pages.items():
        for url in map(urlsplit, sorted(page.addresses)):
            if url.scheme or url.netloc:
                continue
            path = unquote(url.path) or posixpath.basename(name)
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
            if target not in files:
                yield f"{name}: {url.geturl()} does not exist"
            elif url.fragment and (target not in pages or unquote(url.fragment) not in pages[target].ids):
                yield f"{name}: {url.geturl()} names no heading or declaration"
