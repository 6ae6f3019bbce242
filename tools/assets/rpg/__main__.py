"""Writes the art, maps and sound in games/rpg/content, or only those that are named: art, maps, sounds.

The maps are ordinary Tiled files. Writing them again discards edits made in Tiled.
"""
import sys

from . import creatures, places, sounds, tiled

parts = sys.argv[1:] or ["art", "maps", "sounds"]
if "art" in parts or "maps" in parts:
    creatures.write()
    props = tiled.write_tilesets()
    for make in (places.village, places.forge, places.wood, places.barrow) if "maps" in parts else ():
        make(props)
if "sounds" in parts:
    sounds.write_all()
