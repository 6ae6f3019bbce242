"""The surfaces of the station. Each is 2 m wide; a wall is 4 m tall."""
from pathlib import Path

import numpy as np

from .paint import (AMBER, BLACK, CYAN, DARK, GREEN, ORANGE, PALE, RED, RUST, SLATE, STEEL, TEAL, VIOLET, WHITE, YELLOW,
                    Color, Field, Surface, blur, clouds, ramp, save)


def hull(face: Color, stripe: Color) -> Surface:
    """The plain wall that the others are built on."""
    s = Surface(2, 4, BLACK)
    s.plate(s.box(0.012, 0.01, 1.988, 0.72, 0.03), SLATE)
    s.vent(s.box(0.3, 0.2, 1.7, 0.55, 0.06))
    s.plate(s.box(0.012, 0.75, 1.988, 2.72, 0.1), face, 0.03)
    s.paint(s.box(0.03, 2.36, 1.97, 2.55), stripe)
    s.paint(s.box(0.03, 2.28, 1.97, 2.315), stripe)
    s.bolts((0.3, 1.7), (0.88,))
    for x in (0, 1):
        s.plate(s.box(x + 0.012, 2.76, x + 0.988, 3.99, 0.05), SLATE)
        s.plate(s.box(x + 0.14, 2.9, x + 0.86, 3.36, 0.08), None, -0.012)
    return s


def panelled(face: Color, stripe: Color) -> Surface:
    s = hull(face, stripe)
    s.plate(np.abs(s.box(0.42, 1.02, 1.58, 2.1, 0.16)) - 0.011, DARK, -0.012, 0.008)
    s.plate(s.box(0.82, 1.9, 1.18, 1.99, 0.02), SLATE, -0.02)
    s.paint(s.lettering("A-113", 0.78, 1.2, 0.11), SLATE)
    s.paint(s.box(1.32, 1.15, 1.42, 1.25), stripe)
    return s


def lit(face: Color, stripe: Color, glow: Color) -> Surface:
    s = hull(face, stripe)
    s.plate(s.box(0.7, 0.6, 1.3, 3.0, 0.14), DARK, 0.02)
    for x in (0.87, 1.07):
        s.lamp(s.box(x, 0.85, x + 0.06, 2.75, 0.015), glow)
    return s


def draw_readouts(s: Surface, left: float, top: float, right: float, bottom: float, glow: Color) -> None:
    screen = s.box(left, top, right, bottom, 0.05)
    s.plate(screen - 0.05, DARK, 0.015)
    s.paint(screen, (glow[0] * 0.08, glow[1] * 0.16, glow[2] * 0.2), glow=1)
    width, height = right - left, bottom - top
    x, y, radius = left + width * 0.26, top + height * 0.5, min(width * 0.2, height * 0.36)
    for ring in (1, 0.62):
        s.paint(np.abs(s.disc(x, y, radius * ring)) - 0.007, glow, glow=1)
    s.paint(s.disc(x, y, radius * 0.28), glow, glow=1)
    s.paint(s.disc(x + radius * 0.7, y - radius * 0.7, 0.03), ORANGE, glow=1)
    for row, length in enumerate((0.9, 0.5, 0.7, 0.3, 0.8, 0.6)):
        y = top + height * (0.14 + row * 0.13)
        s.paint(s.box(left + width * 0.55, y, left + width * (0.55 + 0.42 * length), y + height * 0.05),
                ORANGE if row == 3 else glow, 0.85, glow=1)


def monitored(face: Color, stripe: Color, glow: Color) -> Surface:
    s = hull(face, stripe)
    draw_readouts(s, 0.38, 1.4, 1.62, 2.15, glow)
    for i, color in enumerate((GREEN, GREEN, AMBER)):
        s.lamp(s.box(0.42 + i * 0.16, 1.15, 0.5 + i * 0.16, 1.19), color)
    return s


def signed(face: Color, stripe: Color, number: str, name: str, ink: Color) -> Surface:
    s = hull(face, stripe)
    s.paint(s.lettering(number, 1, 1.5, 0.85), ink)
    s.paint(s.lettering(name, 1, 2.05, 0.2), ink)
    return s


def piped(glow: Color) -> Surface:
    s = Surface(2, 4, BLACK)
    s.vent(s.box(-1, -1, 3, 5), 0.125, DARK)
    for x, radius, color in ((0.42, 0.15, STEEL), (0.76, 0.09, RUST), (1.24, 0.09, RUST), (1.58, 0.15, STEEL)):
        pipe = np.abs(s.x - x) - radius
        roundness = np.sqrt(np.clip(1 - ((s.x - x) / radius) ** 2, 0, 1))
        s.paint(pipe, color)
        s.color *= np.where(pipe < 0, 0.25 + roundness ** 3, 1)[..., None]
        s.relief = np.where(pipe < 0, roundness * 0.02, s.relief)
    s.lamp(s.box(0.975, 0.9, 1.025, 2.7), glow)
    for y in (0.45, 2.9):
        s.plate(s.band(y, y + 0.24), SLATE, 0.04)
        s.bolts((0.42, 1, 1.58), (y + 0.12,))
    return s


def girders(face: Color) -> Surface:
    s = Surface(2, 2, DARK)
    s.plate(s.box(0.1, 0.15, 1.9, 1.85), face)
    s.plate(np.abs(np.abs(s.x - 1) - np.abs(s.y - 1)) - 0.09, SLATE, 0.04)
    s.plate(np.minimum(s.band(-1, 0.12), s.band(1.88, 3)), STEEL, 0.04)
    s.bolts((0.25, 0.75, 1.25, 1.75), (0.06, 1.94))
    return s


def cladding() -> Surface:
    s = Surface(2, 2, DARK)
    s.plate(s.box(0.012, 0.012, 1.988, 1.3, 0.08), PALE, 0.03)
    s.plate(s.box(0.012, 1.33, 1.988, 1.988, 0.04), SLATE)
    for x in (0.2, 0.76, 1.32):
        s.lamp(s.box(x, 1.55, x + 0.48, 1.72, 0.03), AMBER)
    s.bolts((0.15, 1.85), (0.15, 1.15))
    return s


def deck(face: Color) -> Surface:
    s = Surface(2, 2, BLACK)
    s.plate(s.box(0.012, 0.012, 1.988, 1.988, 0.16), face)
    s.plate(np.abs(s.box(0.2, 0.2, 1.8, 1.8, 0.22)) - 0.008, DARK, -0.01, 0.006)
    studs = np.abs((s.x + s.y) % 0.16 - 0.08) + np.abs((s.x - s.y) % 0.16 - 0.08) * 0.35 - 0.022
    s.plate(np.maximum(studs, s.box(0.3, 0.3, 1.7, 1.7, 0.2)), None, 0.004, 0.01)
    s.bolts((0.19, 1.81), (0.19, 1.81))
    return s


def grating(glow: Color) -> Surface:
    s = Surface(2, 2, BLACK)
    s.plate(s.box(0.012, 0.012, 1.988, 1.988, 0.03), STEEL)
    well = s.box(0.3, 0.3, 1.7, 1.7, 0.2)
    s.plate(well, BLACK, -0.03)
    s.paint(np.abs(well + 0.1) - 0.03, glow, 0.9, glow=1)
    bars = np.minimum(np.abs(s.x % 0.125 - 0.0625), np.abs(s.y % 0.125 - 0.0625)) - 0.021
    s.plate(np.maximum(bars, well), SLATE, 0.02, 0.012)
    s.bolts((0.15, 1.85), (0.15, 1, 1.85))
    return s


def apron(is_marked: bool) -> Surface:
    s = Surface(2, 2, DARK)
    s.plate(s.box(0.008, 0.008, 1.992, 1.992, 0.07), (0.5, 0.5, 0.53), 0.012)
    s.bolts((0.16, 1.84), (0.16, 1.84))
    if is_marked:
        s.paint(np.maximum(np.abs(s.y - 0.6 - np.abs(s.x - 1)) - 0.17, np.abs(s.x - 1) - 0.55), YELLOW, 0.85)
        for x in (0.1, 1.85):
            s.lamp(s.box(x, 0.7, x + 0.05, 1.3), CYAN)
    return s


def roof() -> Surface:
    s = Surface(2, 2, BLACK)
    s.plate(s.box(0.03, 0.03, 1.97, 1.97, 0.2), STEEL, 0.03)
    s.plate(s.box(0.35, 0.35, 1.65, 1.65, 0.15), SLATE, -0.03)
    s.vent(s.box(0.6, 0.6, 1.4, 1.4, 0.05), 0.1, STEEL)
    return s


def treads() -> Surface:
    s = Surface(2, 2, BLACK)
    for y in (0, 0.5, 1, 1.5):
        s.plate(s.box(0.012, y + 0.01, 1.988, y + 0.49), STEEL)
        s.vent(s.box(0.2, y + 0.1, 1.8, y + 0.34), 0.0625, STEEL)
        s.paint(s.box(0.03, y + 0.41, 1.97, y + 0.48), YELLOW, 0.9)
    return s


def riser(glow: Color) -> Surface:
    s = Surface(2, 2, DARK)
    s.plate(s.band(0, 0.07), STEEL)
    s.lamp(s.box(0.3, 0.125, 1.7, 0.16), glow)
    for x in (0, 1):
        s.plate(s.box(x + 0.015, 0.27, x + 0.985, 1.985, 0.08), STEEL, 0.03)
        s.vent(s.box(x + 0.2, 0.45, x + 0.8, 0.85, 0.05))
    return s


def barrier() -> Surface:
    s = Surface(2, 2, DARK)
    s.plate(s.box(0.012, 0, 1.988, 1.99, 0.04), STEEL)
    s.hazard(s.band(0.05, 0.26))
    s.plate(s.box(0.2, 0.42, 1.8, 1.7, 0.14), SLATE, -0.03)
    return s


def container(face: Color) -> Surface:
    s = Surface(2, 2, SLATE)
    inside = s.box(0.13, 0.13, 1.87, 1.87, 0.2)
    s.plate(inside, face, -0.03)
    s.plate(np.maximum(inside + 0.1, np.abs(s.x % 0.25 - 0.125) - 0.06), None, 0.018, 0.03)
    s.plate(s.box(0.45, 0.72, 1.55, 1.28, 0.06), face, 0.012)
    s.relief = np.where(s.box(0.48, 0.75, 1.52, 1.25, 0.05) < 0, 0, s.relief)
    s.paint(s.lettering("MANX", 1, 1, 0.3), WHITE)
    s.bolts((0.1, 1.9), (0.1, 1.9))
    return s


def molten(hot: Color, crust: Color) -> Surface:
    s = Surface(2, 2, crust)
    veins = np.abs(clouds(s.x.shape, 34, 5, 4))
    heat = np.exp(-veins * 2.2)[..., None]
    s.color = np.asarray(crust) + (np.asarray(hot) - crust) * ramp(heat, 0, 0.6) + ramp(heat, 0.55, 1.2) * 0.6
    s.glow[:] = 1
    return s


def rock() -> Surface:
    s = Surface(2, 2, (0.50, 0.41, 0.40))
    s.relief = blur(np.abs(clouds(s.x.shape, 50, 8, 6)), 1) * 0.03
    return s


def fittings() -> Field:
    """Eight tiles for models, which tint them: see modelling.Tile."""
    tiles = [Surface(1, 1, (0.92, 0.92, 0.92)) for _ in range(8)]
    _, edged, panel, vent, hazard, glow, screen, rough = tiles
    for s in (edged, panel, vent):
        s.color *= (0.86 + 0.2 * ramp(s.box(0, 0, 1, 1), -0.08, -0.04) - 0.1 * s.y)[..., None]
    panel.plate(np.abs(panel.box(0.2, 0.2, 0.8, 0.8, 0.1)) - 0.012, SLATE, -0.012, 0.01)
    panel.bolts((0.13, 0.87), (0.13, 0.87))
    vent.vent(vent.box(0.17, 0.17, 0.83, 0.83, 0.04), 0.125, PALE)
    hazard.hazard(hazard.band(-1, 2), 0.33)
    glow.color[:] = (0.56 + 0.5 * np.sin(glow.x * np.pi) * np.sin(glow.y * np.pi) ** 0.5)[..., None]
    draw_readouts(screen, 0.08, 0.08, 0.92, 0.92, CYAN)
    rough.relief = np.abs(clouds(rough.x.shape, 24, 3, 5)) * 0.015
    pictures = [s.render(0 if s is glow else 0.7, i) for i, s in enumerate(tiles)]
    return np.vstack([np.hstack(pictures[:4]), np.hstack(pictures[4:])])


def write(folder: Path) -> None:
    iron, ink = (0.52, 0.47, 0.43), (0.34, 0.36, 0.47)
    surfaces = {
        "dock_wall": panelled(WHITE, ORANGE), "dock_light": lit(WHITE, ORANGE, CYAN),
        "dock_screen": monitored(WHITE, ORANGE, CYAN), "dock_sign": signed(WHITE, ORANGE, "01", "DOCK", SLATE),
        "foundry_wall": panelled(iron, YELLOW), "foundry_pipes": piped(AMBER),
        "foundry_sign": signed(iron, YELLOW, "02", "FOUNDRY", YELLOW),
        "core_wall": panelled(ink, PALE), "core_light": lit(ink, PALE, VIOLET),
        "core_screen": monitored(ink, PALE, CYAN), "core_sign": signed(ink, RED, "03", "REACTOR", WHITE),
        "girders": girders(STEEL), "cladding": cladding(), "deck": deck(STEEL), "deck_dark": deck((0.36, 0.38, 0.44)),
        "grate_cyan": grating(CYAN), "grate_amber": grating(ORANGE), "apron": apron(False), "runway": apron(True),
        "roof": roof(), "treads": treads(), "riser_cyan": riser(CYAN), "riser_amber": riser(AMBER),
        "barrier": barrier(), "crate_orange": container(ORANGE), "crate_teal": container(TEAL), "rock": rock(),
        "slag": molten((1, 0.45, 0.06), (0.35, 0.04, 0.02)), "coolant": molten((0.15, 0.75, 1), (0.03, 0.12, 0.42)),
    }
    for seed, (name, surface) in enumerate(surfaces.items()):
        save(folder / f"textures/{name}.png", surface.render(seed=seed * 3))
    save(folder / "textures/fittings.png", fittings())
