"""Gathers the pages in build-web/web into build-web/site, under a gallery whose pictures the desktop programs draw,
and adds the manual and the API reference.

usage: build_site.py
"""

import html
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from string import Template

from PIL import Image  # type: ignore[import]

import build_manual
from site_pages import GALLERY, MANUAL, REFERENCE, ROOT, Site, highlight

PAGES = ROOT / "build-web" / "web"
PICTURES = ROOT / "build-web" / "pictures"
SITE = ROOT / "build-web" / "site"
PICTURE_SIZE = (640, 480)

# Each game's summary, and the run flags that reach the moment in its picture.
GAMES = {
    "fps": ("A first-person shooter, with three levels and a deathmatch.", ["--size", "800x500", "--frames", "20"]),
    "rpg": ("A top-down adventure, made of Tiled maps and text files.",
            ["--input", "games/rpg/playthrough.input", "--frames", "1500"]),
    "retro": ("Three levels on a Doom-style sector engine, drawn on the CPU.", ["--map", "temple", "--frames", "10"]),
    "physics": ("Scenes for the collision and physics kits.", ["--frames", "150"]),
    "cameras": ("One garden through six cameras.", ["--frames", "30"]),
}
EXAMPLE_FLAGS = ["--frames", "60"]


@dataclass
class Program:
    name: str
    executable: str
    summary: str
    flags: list[str]
    sources: list[Path]


def find_example(source: Path) -> Program:
    text = source.read_text(encoding="utf-8")
    comment = re.match(r"(?://.*\n)*", text)
    assert comment
    summary = re.sub(r"docs/\S*retro-engine\.md", "the sector engine tutorial", " ".join(comment[0].split("//")))
    headers = [source.with_name(name) for name in re.findall(r'^#include "(.+)"', text, re.MULTILINE)]
    first_sentence = re.split(r"(?<=\.) ", " ".join(summary.split()))[0]
    return Program(source.stem, f"example-{source.stem}", first_sentence, EXAMPLE_FLAGS, [source, *headers])


def show_source(path: Path) -> str:
    code = highlight(path.read_text(encoding="utf-8"))
    return f"<h2>{html.escape(path.relative_to(ROOT).as_posix())}</h2><pre>{code}</pre>"


def take_picture(program: Program) -> Path:
    executable = ROOT / "build" / "bin" / program.executable
    picture = PICTURES / f"{program.name}.jpg"
    newest = max(executable.stat().st_mtime, Path(__file__).stat().st_mtime)
    if not picture.exists() or picture.stat().st_mtime < newest:
        frame = picture.with_suffix(".png")
        subprocess.run([str(executable), "--headless", "--no-draw", "--screenshot", str(frame), *program.flags],
                       cwd=ROOT, check=True)
        with Image.open(frame) as image:
            image.thumbnail(PICTURE_SIZE)
            image.convert("RGB").save(picture, quality=85)
    return picture


def publish(program: Program) -> str:
    """Copies a program's page into the site, and returns its card for the gallery."""
    folder = SITE / program.name
    shutil.copytree(PAGES / program.executable, folder)
    shutil.copy(take_picture(program), folder / "picture.jpg")
    page = (folder / "index.html").read_text(encoding="utf-8")
    page = page.replace("<!-- links -->", '<a href="../index.html">Manx</a>')
    if program.sources:
        page = page.replace(f">{program.executable}</", f">{program.name}</")
        page = page.replace("<!-- beside -->", f"<aside>{''.join(map(show_source, program.sources))}</aside>")
    (folder / "index.html").write_text(page, encoding="utf-8")
    title = re.search(r"<h1>(.*)</h1>", page)
    assert title
    return (f'<li><a href="{program.name}/index.html"><img src="{program.name}/picture.jpg" alt="" loading="lazy">'
            f"<h3>{title[1]}</h3><p>{html.escape(program.summary)}</p></a></li>")


def main() -> int:
    games = [Program(name, f"manx-{name}", summary, flags, []) for name, (summary, flags) in GAMES.items()]
    examples = [find_example(source) for source in sorted((ROOT / "examples").glob("*.c"))]
    absent = [example.name for example in examples if not (PAGES / example.executable).is_dir()]
    note = f"Left out, for a kit that does not build for the web: {', '.join(absent)}." if absent else ""

    shutil.rmtree(SITE, ignore_errors=True)
    SITE.mkdir()
    PICTURES.mkdir(exist_ok=True)
    with ThreadPoolExecutor(2) as pool:
        gallery = Template((ROOT / "web" / "gallery.html").read_text(encoding="utf-8")).substitute(
            games="\n".join(pool.map(publish, games)),
            examples="\n".join(pool.map(publish, [example for example in examples if example.name not in absent])),
            absent=note and f"<p>{html.escape(note)}</p>",
        )
    site = Site(SITE, [GALLERY, MANUAL, REFERENCE])
    site.write(GALLERY, "Manx: games and examples", gallery, [])
    build_manual.build(site)
    if note:
        print(note)
    return 0


if __name__ == "__main__":
    sys.exit(main())
