"""Draws a font with the letters of four greetings and two colour emoji, for the languages example and the tests."""
from pathlib import Path
from typing import Any

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

OUTPUT = Path(__file__).resolve().parents[3] / "examples" / "content" / "languages" / "greetings.ttf"
PEN = 48  # its radius, in thousandths of an em
CREATED = 3_800_000_000  # fixed, so that each run writes the same bytes

Stroke = list[complex]  # the middle of a smooth line


def line(x0: float, y0: float, x1: float, y1: float) -> Stroke:
    return [complex(x0 + (x1 - x0) * t, y0 + (y1 - y0) * t) for t in (0, 0.04, 0.96, 1)]


def arc(x: float, y: float, rx: float, ry: float, start: float, end: float) -> Stroke:
    angles = np.radians(np.linspace(start, end, int(abs(end - start) / 15) + 2))
    return [complex(x + rx * np.cos(angle), y + ry * np.sin(angle)) for angle in angles]


def ring(x: float, y: float, rx: float, ry: float) -> list[Stroke]:
    return [arc(x, y, rx, ry, 0, 360)]


def dot(x: float, y: float) -> Stroke:
    return line(x, y - 4, x, y + 4)


def teeth(x: float) -> list[Stroke]:
    return [line(at + 200, 300, at + 200, 150) + arc(at + 100, 150, 100, 102, 0, -180) + line(at, 150, at, 280)
            for at in (x, x + 200)]


# Name: the character, or none; the advance; the strokes.
LETTERS: dict[str, tuple[str, int, list[Stroke]]] = {
    ".notdef": ("", 500, ring(250, 330, 150, 280)),
    "space": (" ", 280, []),
    "exclam": ("!", 260, [line(130, 680, 130, 250), dot(130, 52)]),
    "question": ("?", 480, [arc(240, 520, 150, 160, 170, -90), line(240, 360, 240, 250), dot(240, 52)]),
    "parenleft": ("(", 300, [arc(620, 300, 520, 620, 138, 222)]),
    "parenright": (")", 300, [arc(-320, 300, 520, 620, 42, -42)]),
    "H": ("H", 660, [line(110, 48, 110, 680), line(550, 48, 550, 680), line(110, 370, 550, 370)]),
    "O": ("O", 740, ring(370, 364, 280, 322)),
    "a": ("a", 580, [*ring(280, 260, 195, 215), line(478, 475, 478, 48)]),
    "e": ("e", 560, [arc(285, 260, 200, 215, 0, 315), line(95, 262, 485, 262)]),
    "l": ("l", 240, [line(120, 48, 120, 700)]),
    "o": ("o", 570, ring(285, 260, 200, 215)),
    "acute": ("\u0301", 0, [line(-320, 630, -210, 740)]),
    "shin": ("ש", 640, [line(540, 500, 540, 250) + arc(320, 250, 220, 202, 0, -180) + line(100, 250, 100, 500),
                        line(325, 500, 325, 400) + arc(105, 400, 220, 170, 0, -90)]),
    "lamed": ("ל", 500, [line(90, 720, 90, 500), line(90, 500, 410, 500), arc(-40, 500, 450, 540, 0, -57)]),
    "vav": ("ו", 240, [line(120, 500, 120, 48)]),
    "finalmem": ("ם", 580, [line(110, 48, 110, 500), line(110, 48, 480, 48),
                            line(80, 500, 340, 500) + arc(340, 360, 140, 140, 90, 0) + line(480, 360, 480, 48)]),
    "seen": ("س", 940, [*teeth(450), arc(265, 60, 185, 230, 20, -195)]),
    "seen.init": ("", 610, [*teeth(120), arc(10, 150, 110, 102, 0, -90)]),
    "lam": ("ل", 560, [line(450, 720, 450, 60) + arc(265, 60, 185, 200, 0, -190)]),
    "lam.medi": ("", 280, [line(140, 720, 140, 48), line(0, 48, 280, 48)]),
    "alef": ("ا", 240, [line(120, 720, 120, 48)]),
    "alef.fina": ("", 260, [line(120, 720, 120, 170) + arc(260, 170, 140, 122, 180, 270)]),
    "lam_alef.fina": ("", 530, [line(410, 720, 410, 300) + arc(90, 300, 320, 252, 0, -90), line(120, 620, 255, 95),
                                line(410, 330, 410, 170) + arc(530, 170, 120, 122, 180, 270)]),
    "meem": ("م", 520, [*ring(310, 175, 125, 127), arc(190, 60, 100, 110, 90, 180) + line(90, 60, 90, -220)]),
}

YELLOW, BROWN, RED = range(3)
PALETTE = [(1, 0.8, 0.2, 1), (0.4, 0.2, 0.0, 1), (1, 0.2, 0.4, 1)]
# Name: the character; the layers, each a colour, a pen's radius and strokes.
EMOJI: dict[str, tuple[str, list[tuple[int, int, list[Stroke]]]]] = {
    "smile": ("\U0001F642", [(YELLOW, 410, [dot(480, 340)]), (BROWN, 50, [dot(340, 460), dot(620, 460)]),
                             (BROWN, 32, [arc(480, 340, 230, 220, 205, 335)])]),
    "heart": ("\u2764", [(RED, 170, [line(270, 480, 480, 200), line(690, 480, 480, 200)])]),
}

FEATURES = """
languagesystem DFLT dflt; languagesystem latn dflt; languagesystem arab dflt;
feature init { sub seen by seen.init; } init;
feature medi { sub lam by lam.medi; } medi;
feature fina { sub alef by alef.fina; } fina;
feature rlig { sub lam.medi alef.fina by lam_alef.fina; } rlig;
markClass acute <anchor -290 520> @above;
feature mark { pos base a <anchor 290 520> mark @above; pos base O <anchor 370 730> mark @above; } mark;
"""


def contours(stroke: Stroke, radius: float) -> list[Stroke]:
    """Clockwise round the stroke, with round ends."""
    points = [point for i, point in enumerate(stroke) if i == 0 or abs(point - stroke[i - 1]) > 0.1]
    last = len(points) - 1
    is_closed = abs(points[0] - points[last]) < 0.1
    if is_closed:
        ways = [points[i + 1] - points[(i - 1) % last] for i in range(last)]
    else:
        ways = [points[min(i + 1, last)] - points[max(i - 1, 0)] for i in range(last + 1)]
    lefts = [way / abs(way) * radius * 1j for way in ways]
    forth = [point + left for point, left in zip(points, lefts)]
    back = [point - left for point, left in zip(points, lefts)][::-1]
    if is_closed:
        return [forth, back]
    turns = [complex(np.exp(-1j * np.pi * step / 8)) for step in range(1, 8)]
    return [forth + [points[last] + lefts[last] * turn for turn in turns]
            + back + [points[0] - lefts[0] * turn for turn in turns]]


def glyph(strokes: list[Stroke], radius: float) -> Any:
    pen = TTGlyphPen(None)
    for contour in (each for stroke in strokes for each in contours(stroke, radius)):
        pen.qCurveTo(*((round(point.real), round(point.imag)) for point in contour), None)
        pen.closePath()
    return pen.glyph()


def main() -> None:
    glyphs = {name: glyph(strokes, PEN) for name, (_, _, strokes) in LETTERS.items()}
    for name, (_, layers) in EMOJI.items():
        glyphs[name] = glyph([], PEN)
        glyphs |= {f"{name}.{i}": glyph(strokes, radius) for i, (_, radius, strokes) in enumerate(layers)}
    characters = {name: entry[0] for name, entry in LETTERS.items()} | {name: entry[0] for name, entry in EMOJI.items()}
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(character): name for name, character in characters.items() if character})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (LETTERS[name][1] if name in LETTERS else 960, getattr(shape, "xMin", 0))
                                 for name, shape in glyphs.items()})
    font.setupHorizontalHeader(ascent=1000, descent=-300)
    font.setupNameTable({"familyName": "Manx Greetings", "styleName": "Regular"})
    font.setupOS2(sTypoAscender=1000, sTypoDescender=-300, usWinAscent=1000, usWinDescent=300, fsType=0)
    font.setupPost()
    font.addOpenTypeFeatures(FEATURES)
    font.setupCOLR({name: [(f"{name}.{i}", layer[0]) for i, layer in enumerate(layers)]
                    for name, (_, layers) in EMOJI.items()})
    font.setupCPAL([PALETTE])
    font.updateHead(created=CREATED, modified=CREATED)
    font.save(OUTPUT)


if __name__ == "__main__":
    main()
