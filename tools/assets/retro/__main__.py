"""Writes games/retro/content, and the textures of the tutorial's last stage."""
import struct
from pathlib import Path

import numpy as np
from PIL import Image

from ..common.synth import write
from ..common.wad import Lump, between, map_lumps, png_bytes, wad
from . import music, sounds, sprites, summit, temple, textures, vaults
from .textures import Array

ROOT = Path(__file__).resolve().parents[3]
CONTENT = ROOT / "games/retro/content"
TUTORIAL_CONTENT = ROOT / "examples/content/retro-level"
HOLE = 255  # the palette's last entry stands for transparency, and is black
SHADOW = np.array([2, 2, 8])  # what colours fade to


def to_bytes(picture: Array) -> Array:
    return np.asarray(np.clip(picture, 0, 1) * 255)


def nearest(colours: Array, palette: Array) -> Array:
    """The index of the nearest entry other than HOLE."""
    weights = np.sqrt([3, 4, 2])
    entries = palette[:HOLE] * weights
    return np.asarray(((entries ** 2).sum(-1) - 2 * (colours * weights) @ entries.T).argmin(-1))


def choose_palette(pictures: list[Array]) -> Array:
    """K-means over samples of every picture, at full brightness and in shade."""
    random = np.random.default_rng(1)
    opaque = [to_bytes(p[p[..., 3] > 0][:, :3] if p.shape[2] == 4 else p.reshape(-1, 3)) for p in pictures]
    samples = np.concatenate([random.choice(texels, int(len(texels) ** 0.5 * 4)) for texels in opaque])
    samples = np.concatenate([samples, SHADOW + (samples - SHADOW) * random.uniform(0.03, 1, (len(samples), 1))])
    palette = np.zeros((256, 3))
    distance = np.full(len(samples), 1e6)
    for i in range(HOLE):
        palette[i] = random.choice(samples, p=distance / distance.sum())
        distance = np.minimum(distance, ((samples - palette[i]) ** 2).sum(-1))
    for _ in range(8):
        owners = nearest(samples, palette)
        for i in np.unique(owners):
            palette[i] = samples[owners == i].mean(0)
    return np.asarray(palette.round())


def colour_map(palette: Array) -> bytes:
    """32 shades, and the two further maps that the format has."""
    shades = [nearest(SHADOW + (palette - SHADOW) * (1 - i / 32), palette) for i in (*range(32), 0, 32)]
    return np.array(shades, np.uint8).tobytes()


def png(picture: Array, palette: Array, origin: tuple[int, int] | None = None) -> bytes:
    indices = nearest(to_bytes(picture[..., :3]), palette)
    if picture.shape[2] == 4:
        indices[picture[..., 3] == 0] = HOLE
    image = Image.fromarray(indices.astype(np.uint8), "P")
    image.putpalette(palette.astype(np.uint8).tobytes())
    image.info["transparency"] = HOLE
    return png_bytes(image, origin)


def sprite_lump(name: str, picture: Array, palette: Array) -> Lump:
    """Sparks and bolts are placed by their middles, and all else by its feet."""
    height, width = picture.shape[:2]
    return name, png(picture, palette, (width // 2, height // 2 if name[:4] in ("PUFF", "BOLT") else height))


def main() -> None:
    walls, flats, things = textures.walls(), textures.flats(), sprites.all_sprites()
    palette = choose_palette([*walls.values(), *flats.values(), *things.values()])
    maps = {"TEMPLE": temple.build(), "VAULTS": vaults.build(), "SUMMIT": summit.build()}
    CONTENT.mkdir(parents=True, exist_ok=True)
    (CONTENT / "temple.wad").write_bytes(wad(b"IWAD", [
        *(lump for name, text in maps.items() for lump in map_lumps(name, text)),
        ("PLAYPAL", palette.astype(np.uint8).tobytes()), ("COLORMAP", colour_map(palette)),
        ("ANIMATED", struct.pack("<B9s9siB", 1, b"PORTAL4", b"PORTAL1", 4, 255)),
        *between("TX", [(name, png(picture, palette)) for name, picture in walls.items()]),
        *between("F", [(name, png(picture, palette)) for name, picture in flats.items()]),
        *between("S", [sprite_lump(name, picture, palette) for name, picture in things.items()]),
    ]))
    sheet = np.hstack([sprites.weapon(False), sprites.weapon(True)])
    Image.fromarray(to_bytes(sheet).astype(np.uint8)).save(CONTENT / "weapon.png", optimize=True)
    for name, sound in sounds.all_sounds().items():
        write(CONTENT / f"{name}.ogg", sound)
    for name, song in (("dusk", music.dusk()), ("depths", music.depths()), ("colossus", music.colossus())):
        write(CONTENT / f"{name}.ogg", song, quality=0)
    TUTORIAL_CONTENT.mkdir(parents=True, exist_ok=True)
    for name in ("FRIEZE", "KERB", "DOOR", "TILES", "COFFERS"):
        (TUTORIAL_CONTENT / f"{name.lower()}.png").write_bytes(png((walls | flats)[name], palette))


main()
