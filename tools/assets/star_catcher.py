"""Makes the art and the sound of the manual's XNA port, as an XNA project would have them: on magenta."""
import math
from pathlib import Path

from PIL import Image, ImageDraw

from assets.common import synth

CONTENT = Path(__file__).resolve().parents[2] / "docs" / "samples" / "content" / "star-catcher"
MAGENTA = (255, 0, 255)
# Three pixels by five, a row to an octal digit.
DIGITS = ("75557", "26227", "71747", "71317", "55711", "74717", "74757", "71122", "75757", "75717")
DOT = 5  # pixels


def star() -> Image.Image:
    image = Image.new("RGB", (32, 32), MAGENTA)
    corners = [(15.5 + radius * math.sin(i * math.pi / 5), 17 - radius * math.cos(i * math.pi / 5))
               for i, radius in enumerate((16, 7) * 5)]
    ImageDraw.Draw(image).polygon(corners, fill=(255, 255, 255), outline=(190, 190, 190))
    return image


def basket() -> Image.Image:
    image = Image.new("RGB", (96, 40), MAGENTA)
    draw = ImageDraw.Draw(image)
    draw.polygon([(3, 4), (92, 4), (80, 39), (15, 39)], fill=(176, 120, 62))
    for y in range(12, 40, 8):
        draw.line([(3 + y // 3, y), (92 - y // 3, y)], fill=(126, 80, 40), width=2)
    draw.rounded_rectangle((0, 0, 95, 7), 3, fill=(214, 160, 92))
    return image


def digits() -> Image.Image:
    width, height = 4 * DOT, 5 * DOT
    image = Image.new("RGB", (len(DIGITS) * (width + 1) + 1, height + 2), MAGENTA)
    for index, rows in enumerate(DIGITS):
        dots = Image.new("L", (4, 5))
        dots.putdata([255 * (int(row) * 2 >> 3 - x & 1) for row in rows for x in range(4)])
        image.paste(dots.resize((width, height), Image.Resampling.NEAREST), (1 + index * (width + 1), 1))
    return image


def main() -> None:
    star().save(CONTENT / "Art" / "star_v2.png")
    basket().save(CONTENT / "Art" / "basket.png")
    digits().save(CONTENT / "Art" / "digits.png")
    chime = synth.envelope(synth.triangle(synth.sweep(880, 1760, 0.12), 0.12), half_life=0.04)
    synth.write(CONTENT / "Sounds" / "catch.wav", chime, peak=0.5)


if __name__ == "__main__":
    main()
