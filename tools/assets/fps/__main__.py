"""Writes the art and sound in games/fps/content. Name some of the kinds to write only those."""
import sys
from pathlib import Path

from . import architecture, equipment, font, pictures, robots, sky, sounds, textures

FOLDER = Path(__file__).resolve().parents[3] / "games/fps/content"
KINDS = {"font": font.write, "textures": textures.write, "pictures": pictures.write, "sky": sky.write,
         "architecture": architecture.write, "robots": robots.write, "equipment": equipment.write,
         "sounds": sounds.write_all}

if not set(sys.argv[1:]) <= set(KINDS):
    sys.exit(f"usage: python3 -m assets.fps [{' | '.join(KINDS)}]...")
for kind in sys.argv[1:] or KINDS:
    KINDS[kind](FOLDER)
