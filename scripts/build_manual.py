"""Builds the manual and the API reference as web pages. build_site.py puts the same pages beside the gallery.

usage: build_manual.py [FOLDER]    (default: build/site)
"""

import html
import os
import re
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from mdit_py_plugins.anchors.index import anchors_plugin

import build_reference
from site_pages import MANUAL, REFERENCE, ROOT, Group, Site, address, highlight, link

C_LIKE = {"c", "csharp", "glsl"}
PICTURES = {".png", ".jpg", ".svg"}
LONG_PAGE_HEADINGS = 4  # a page with this many gets links to them at its top


def page_of(path: Path) -> str:
    """Where a file of the source tree is in the site."""
    if path == ROOT / "README.md":
        return MANUAL
    if path.is_relative_to(ROOT / "include"):
        return build_reference.page_of(path)
    name = path.relative_to(ROOT).as_posix().removeprefix("docs/")
    return "manual/" + (name if path.suffix in PICTURES else name.removesuffix(".md") + ".html")


def make_parser() -> MarkdownIt:
    """GitHub's dialect and names for headings. HTML in a page stays text."""
    def colour(code: str, language: str, attributes: str) -> str:
        return highlight(code) if language in C_LIKE else ""

    parser = MarkdownIt("commonmark", {"html": False, "highlight": colour}).enable("table")
    parser.use(anchors_plugin, max_level=6)
    parser.add_render_rule("table_open", lambda *_: '<div class="table"><table>\n')
    parser.add_render_rule("table_close", lambda *_: "</table></div>\n")
    for rule in ("code_inline", "fence"):
        parser.add_render_rule(rule, render_code)
    return parser


def render_code(renderer: RendererHTML, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """Links the API's names to the reference, unless the code is part of a link already."""
    markup: str = getattr(RendererHTML, tokens[index].type)(renderer, tokens, index, options, env)
    is_in_link = sum(token.nesting for token in tokens[:index] if token.tag == "a") > 0
    return markup if is_in_link else str(env["site"].link_names(markup, env["page"]))


def plain_text(inline: Token) -> str:
    return "".join(token.content for token in inline.children or [])


class Manual:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.parser = make_parser()
        self.linked_files: set[Path] = set()
        self.contents = read_contents()

    def redirect(self, token: Token, source: Path) -> None:
        """Turns a link to a file of the source tree into one to its page."""
        attribute = {"link_open": "href", "image": "src"}.get(token.type)
        url = urlsplit(str(token.attrs[attribute])) if attribute else None
        if not attribute or not url or url.scheme or url.netloc or not url.path:
            return
        path = Path(os.path.normpath(source.parent / unquote(url.path)))
        if not path.is_relative_to(ROOT) or not path.exists():
            return  # the check of the links reports it
        self.linked_files.add(path)
        fragment = url.fragment and "#" + unquote(url.fragment)
        token.attrs[attribute] = address(page_of(path) + fragment, page_of(source))

    def write_markdown(self, source: Path) -> None:
        page = page_of(source)
        tokens = self.parser.parse(source.read_text(encoding="utf-8"))
        for token in tokens:
            for child in token.children or []:
                self.redirect(child, source)
        headings = [(token.tag, plain_text(text), token.attrs["id"])
                    for token, text in zip(tokens, tokens[1:]) if token.type == "heading_open"]
        body = self.parser.renderer.render(tokens, self.parser.options, {"site": self.site, "page": page})
        links = [link(text, f"{page}#{name}", page) for tag, text, name in headings if tag == "h2"]
        if len(links) >= LONG_PAGE_HEADINGS and page != MANUAL:
            outline = f'<nav class="outline" aria-label="This page">{"".join(links)}</nav>'
            body = body.replace("</h1>", f"</h1>\n{outline}", 1)
        title = "Manx" if page == MANUAL or not headings else f"{headings[0][1]} - Manx"
        self.site.write(page, title, body, self.contents)

    def write_linked_file(self, path: Path) -> None:
        page = page_of(path)
        if path.suffix in PICTURES:
            shutil.copy(path, self.site.place(page))
            return
        name, text = path.relative_to(ROOT).as_posix(), path.read_text(encoding="utf-8")
        code = self.site.link_names(highlight(text), page) if path.suffix in (".c", ".h") else html.escape(text)
        body = f"<h1>{html.escape(name)}</h1>\n"
        running = f"{path.stem}/index.html"
        if path.parent == ROOT / "examples" and (self.site.folder / running).exists():
            body += f"<p>{link('Run it in the browser', running, page)}</p>\n"
        self.site.write(page, f"{name} - Manx", f"{body}<pre>{code}</pre>", self.contents)


def read_contents() -> list[Group]:
    """The manual's contents are the table under "Manual" in the README."""
    table = (ROOT / "README.md").read_text(encoding="utf-8").partition("\n## Manual\n")[2]
    return [(heading, [(label[0].upper() + label[1:].replace("`", ""), page_of(ROOT / path))
                       for label, path in re.findall(r"\[(.+?)\]\((.+?)\)", row)])
            for heading, row in re.findall(r"^\| (\w[^|]*) \|(.+)\|$", table, re.MULTILINE)]


def find_pages() -> list[Path]:
    return sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])


def build(site: Site) -> None:
    build_reference.build(site)
    manual = Manual(site)
    for source in find_pages():
        manual.write_markdown(source)
    for path in sorted(manual.linked_files):
        if path.is_file() and path.suffix != ".md" and not path.is_relative_to(ROOT / "include"):
            manual.write_linked_file(path)


def main() -> int:
    site = Site(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build" / "site", [MANUAL, REFERENCE])
    build(site)
    print(site.folder / MANUAL)
    return 0


if __name__ == "__main__":
    sys.exit(main())
