"""Doom's WAD files, and the PNG pictures that go in them."""
import struct
from io import BytesIO

from PIL import Image, PngImagePlugin

Lump = tuple[str, bytes]


def wad(kind: bytes, lumps: list[Lump]) -> bytes:
    """`kind` is IWAD or PWAD."""
    body, directory = b"", b""
    for name, data in lumps:
        directory += struct.pack("<ii8s", 12 + len(body), len(data), name.encode())
        body += data
    return kind + struct.pack("<ii", len(lumps), 12 + len(body)) + body + directory


def map_lumps(name: str, udmf: str) -> list[Lump]:
    return [(name, b""), ("TEXTMAP", udmf.encode()), ("ENDMAP", b"")]


def between(marker: str, lumps: list[Lump]) -> list[Lump]:
    return [(f"{marker}_START", b""), *lumps, (f"{marker}_END", b"")]


def png_bytes(image: Image.Image, origin: tuple[int, int] | None = None) -> bytes:
    """`origin` is the point of a sprite that stands at its position."""
    chunks = PngImagePlugin.PngInfo()
    if origin:
        chunks.add(b"grAb", struct.pack(">ii", *origin), after_idat=False)
    file = BytesIO()
    image.save(file, "PNG", optimize=True, pnginfo=chunks)
    return file.getvalue()
