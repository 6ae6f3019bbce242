"""The game's typeface: chamfered capitals drawn with an eight-sided pen, written as a TrueType file."""
import io
import math
import struct
from pathlib import Path

from PIL import ImageFont

Point = tuple[int, int]

# Each stroke is a run of points, two digits each: x from 0, and y from 0 (the baseline) to 8.
STROKES = {
    "A": "000628486660 0363", "B": "00085867655463615000 0454", "C": "681807011060", "D": "00084866624000",
    "E": "68080060 0454", "F": "680800 0454", "G": "681807011050616434", "H": "0008 6068 0464", "I": "0008",
    "J": "5851401001", "K": "0008 683460 0434", "L": "080050", "M": "0008448880", "N": "00086068",
    "O": "100107185867615010", "P": "00085867645303", "Q": "100107185867615010 4260", "R": "00085867645303 3360",
    "S": "681807051454636150 5000", "T": "0868 3830", "U": "080110506168", "V": "083068", "W": "0800448088",
    "X": "0068 0860", "Y": "083468 3430", "Z": "08680060",
    "0": "100107184857514010", "1": "163830 1050", "2": "084857554414030050", "3": "0848575544535140 4000 2444",
    "4": "080353 5850", "5": "5808054554514000", "6": "48180701104051544505", "7": "08585620",
    "8": "140507184857554414030110405153 5344", "9": "10405157481807041353",
    ".": "0000", ",": "1100", ":": "0101 0505", ";": "1100 1515", "!": "0803 0000", "?": "084857553323 2020",
    "-": "0444", "+": "0464 3137", "/": "0048", "\\": "0840", "'": "0806", '"': "0806 2826", "=": "0353 0555",
    "(": "28060220", ")": "08262200", "[": "28080020", "]": "08282000", "<": "470441", ">": "074401", "_": "0060",
    "%": "0068 0818170708 5161605051",
}

UNITS, CAP_STEP, SMALL_STEP, PEN, BEARING, SPACE = 1000, 78, 62, 58, 60, 330


def _pen_stroke(a: Point, b: Point) -> list[Point]:
    """The outline, clockwise, that the pen sweeps between two points."""
    cut = PEN * 0.62
    nib = [(PEN, cut), (PEN, -cut), (cut, -PEN), (-cut, -PEN), (-PEN, -cut), (-PEN, cut), (-cut, PEN), (cut, PEN)]
    outline: list[Point] = []
    for (x0, y0), (x1, y1) in zip(nib, nib[1:] + nib[:1]):
        end = b if (y0 - y1) * (b[0] - a[0]) + (x1 - x0) * (b[1] - a[1]) > 0 else a
        for x, y in ((x0, y0), (x1, y1)):
            point = (round(end[0] + x), round(end[1] + y))
            if point not in outline:
                outline.append(point)
    return outline


def _glyph(strokes: str, step: int) -> tuple[bytes, int]:
    """A glyph's record and its advance."""
    contours = []
    for stroke in strokes.split():
        path = [(BEARING + PEN + int(x) * step, PEN + int(y) * step) for x, y in zip(stroke[::2], stroke[1::2])]
        contours += [_pen_stroke(a, b) for a, b in zip(path, path[1:])]
    xs, ys = zip(*(point for contour in contours for point in contour))
    ends = [sum(map(len, contours[:i + 1])) - 1 for i in range(len(contours))]
    deltas = [b - a for axis in (xs, ys) for a, b in zip((0, *axis), axis)]
    record = struct.pack(f">5h{len(ends)}HH{len(xs)}B{len(deltas)}h", len(ends), min(xs), min(ys), max(xs), max(ys),
                         *ends, 0, *[1] * len(xs), *deltas)
    return record + bytes(-len(record) % 4), max(xs) + BEARING + 15


def _tables() -> dict[str, bytes]:
    glyphs = {ord(c): _glyph(strokes, CAP_STEP) for c, strokes in STROKES.items()}
    glyphs |= {ord(c.lower()): _glyph(strokes, SMALL_STEP) for c, strokes in STROKES.items() if c.isalpha()}
    glyphs[ord(" ")] = (b"", SPACE)
    codes = sorted(glyphs)
    records, advances = zip((b"", SPACE), *(glyphs[code] for code in codes))
    count, widest = len(records), max(advances)
    groups = b"".join(struct.pack(">3I", code, code, i + 1) for i, code in enumerate(codes))
    name = "Ringfall".encode("utf-16-be")
    return {
        "cmap": struct.pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + len(groups), 0, len(codes)) + groups,
        "glyf": b"".join(records),
        "head": struct.pack(">4I2H2q4h2H3h", 0x10000, 0x10000, 0, 0x5F0F3CF5, 1, UNITS, 0, 0, 0, 0, widest, 800, 0, 8,
                            2, 1, 0),
        "hhea": struct.pack(">I3hH11hH", 0x10000, 930, -270, 0, widest, 0, 0, widest, 1, *[0] * 7, count),
        "hmtx": b"".join(struct.pack(">H", advance) + (record[2:4] or bytes(2))
                         for record, advance in zip(records, advances)),
        "loca": b"".join(struct.pack(">I", sum(map(len, records[:i]))) for i in range(count + 1)),
        "maxp": struct.pack(">I14H", 0x10000, count, 256, 32, 0, 0, 2, *[0] * 8),
        "name": struct.pack(">9H", 0, 1, 18, 3, 1, 0x409, 1, len(name), 0) + name,
        "post": struct.pack(">I28x", 0x30000),
    }


def true_type() -> bytes:
    tables = _tables()
    power = int(math.log2(len(tables)))
    header = struct.pack(">I4H", 0x10000, len(tables), 16 << power, power, len(tables) * 16 - (16 << power))
    body = b""
    for tag, table in tables.items():
        padded = table + bytes(-len(table) % 4)
        checksum = sum(struct.unpack(f">{len(padded) // 4}I", padded)) & 0xFFFFFFFF
        header += struct.pack(">4s3I", tag.encode(), checksum, 12 + 16 * len(tables) + len(body), len(table))
        body += padded
    return header + body


def at_size(pixels: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(true_type()), round(pixels))


def write(folder: Path) -> None:
    (folder / "ringfall.ttf").write_bytes(true_type())
