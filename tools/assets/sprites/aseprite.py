"""Writes RGBA Aseprite files, as described in Aseprite's docs/ase-file-specs.md."""
import struct
import zlib
from pathlib import Path
from typing import NamedTuple, Sequence

from ..rpg.paint import Art

LAYER, CEL, TAGS, SLICE = 0x2004, 0x2005, 0x2018, 0x2022


class Frame(NamedTuple):
    layers: Sequence[Art]  # back to front
    milliseconds: int


def _string(text: str) -> bytes:
    return struct.pack("<H", len(text.encode())) + text.encode()


def _chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", len(body) + 6, kind) + body


def layer(name: str) -> bytes:
    return _chunk(LAYER, struct.pack("<HHH4xHB3x", 3, 0, 0, 0, 255) + _string(name))


def tags(**ranges: tuple[int, int]) -> bytes:
    entries = (struct.pack("<HHBH10x", *span, 0, 0) + _string(name) for name, span in ranges.items())
    return _chunk(TAGS, struct.pack("<H8x", len(ranges)) + b"".join(entries))


def slice_of(name: str, bounds: Sequence[int], center: Sequence[int] = (), pivot: Sequence[int] = ()) -> bytes:
    numbers = (0, *bounds, *center, *pivot)
    head = struct.pack("<II4x", 1, bool(center) | bool(pivot) << 1)
    return _chunk(SLICE, head + _string(name) + struct.pack(f"<{len(numbers)}i", *numbers))


def _cel(index: int, art: Art) -> bytes:
    head = struct.pack("<HhhBH7xHH", index, 0, 0, 255, 2, art.width, art.height)
    return _chunk(CEL, head + zlib.compress(art.pixels.tobytes(), 9))


def save(path: Path, frames: Sequence[Frame], first_chunks: Sequence[bytes]) -> None:
    body = b""
    for number, frame in enumerate(frames):
        chunks = [*(first_chunks if number == 0 else ()), *(_cel(i, art) for i, art in enumerate(frame.layers))]
        size = 16 + sum(map(len, chunks))
        body += struct.pack("<IHHH2xI", size, 0xF1FA, len(chunks), frame.milliseconds, len(chunks)) + b"".join(chunks)
    first = frames[0].layers[0]
    head = struct.pack("<IHHHHHIH", 128 + len(body), 0xA5E0, len(frames), first.width, first.height, 32, 1, 100)
    path.write_bytes(head.ljust(128, b"\0") + body)
