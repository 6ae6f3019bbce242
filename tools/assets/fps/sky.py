"""The view from the moon: a ringed planet at dusk."""
from pathlib import Path

import numpy as np
from PIL import Image

from .paint import Field, blur, clouds, ramp, to_image

WIDTH, HEIGHT = 4096, 1024
FACE = 1024
TOP, BOTTOM = np.radians(80), np.radians(-10)
SUN = np.asarray((-0.66, 0.4, 0.636))


def direction(bearing: Field, elevation: Field) -> Field:
    """A bearing of 0 is north, which is -Z."""
    return np.stack(np.broadcast_arrays(np.sin(bearing) * np.cos(elevation), np.sin(elevation),
                                        -np.cos(bearing) * np.cos(elevation)), axis=-1)


def gradient(at: Field, stops: dict[float, tuple[float, float, float]]) -> Field:
    return np.dstack([np.interp(at, list(stops), [color[i] for color in stops.values()]) for i in range(3)])


def over(below: Field, color: Field, cover: Field) -> Field:
    return np.asarray(below + (color - below) * cover[..., None])


def add_planet(picture: Field, rays: Field, haze: Field) -> Field:
    center, radius = direction(np.radians(np.asarray(14)), np.radians(np.asarray(23))), 0.245
    pole = np.asarray((-0.36, 0.84, 0.0)) - center * 0.47
    pole /= np.linalg.norm(pole)
    along = rays @ center
    miss = np.where(along < 0, 1, np.sqrt(np.clip(1 - along ** 2, 0, 1)))
    depth = along - np.sqrt(np.clip(radius ** 2 - miss ** 2, 0, 1))
    normal = (rays * depth[..., None] - center) / radius
    latitude = normal @ pole + clouds(miss.shape, 14, 2, 3, 0.5) * 0.008
    belts = np.interp(latitude, np.linspace(-1, 1, 46), np.random.default_rng(6).uniform(size=46))
    surface = gradient(belts, {0: (0.72, 0.36, 0.26), 0.45: (0.95, 0.66, 0.44), 1: (1, 0.92, 0.76)})
    light = np.asarray((-0.85, 0.2, 0.3))
    day = ramp(normal @ light, -0.12, 0.85) ** 0.8
    globe = surface * day[..., None] + (haze * 0.8 + surface * 0.03) * (1 - day[..., None])
    globe += (ramp(miss, radius * 0.88, radius) ** 3 * day)[..., None] * (0.1, 0.25, 0.4)
    picture = over(picture, globe, ramp(miss, radius + 0.001, radius - 0.001))

    slope = rays @ pole
    reach = (center @ pole) / np.where(np.abs(slope) < 1e-6, 1e-6, slope)
    point = rays * reach[..., None] - center
    orbit = np.linalg.norm(point, axis=2) / radius
    density = np.interp(orbit, np.linspace(1.3, 2.35, 40), np.random.default_rng(3).uniform(0.35, 0.95, 40), 0, 0)
    density *= ramp(np.abs(orbit - 1.93), 0.02, 0.05) * (reach > 0) * ((miss > radius) | (reach < depth))
    sunward = point @ (light / np.linalg.norm(light))
    clearance: Field = np.sqrt(np.clip((orbit * radius) ** 2 - sunward ** 2, 0, 9)) + (sunward > 0)
    sunlit = ramp(clearance, radius * 0.96, radius * 1.04)
    rings = gradient(orbit, {1.3: (0.75, 0.55, 0.5), 1.8: (1, 0.88, 0.72), 2.35: (0.7, 0.72, 0.85)})
    return over(picture, over(haze, rings, sunlit), blur(density, 0.6))


def panorama() -> Field:
    bearing = ((np.arange(WIDTH) + 0.5) / WIDTH - 0.5)[None, :] * 2 * np.pi
    elevation = np.linspace(TOP, BOTTOM, HEIGHT)[:, None] + bearing * 0
    rays, degrees = direction(bearing, elevation), np.degrees(elevation)
    haze = gradient(degrees, {0: (0.80, 0.47, 0.40), 6: (0.50, 0.32, 0.42), 15: (0.19, 0.19, 0.37),
                              32: (0.06, 0.10, 0.23), 70: (0.02, 0.03, 0.09)})
    sunward = np.clip(rays @ SUN, 0, 1)[..., None]
    haze += (sunward ** 6 * 0.3 + sunward ** 90 * 0.5 + sunward ** 2500 * 2) * (1, 0.62, 0.34)
    high = ramp(degrees, 8, 30) * ramp(degrees, 79, 65)
    nebula = ramp(clouds(degrees.shape, 110, 9, 6), 0, 3) * high
    stars = blur(np.random.default_rng(1).uniform(size=degrees.shape) ** 2600, 0.6) * 2.2 * high
    picture = add_planet(haze + nebula[..., None] * (0.06, 0.14, 0.2) + stars[..., None], rays, haze)
    picture = over(picture, haze, ramp(degrees, 16, 2) * 0.9)
    for seed, (height, color) in enumerate(((7.5, (0.42, 0.29, 0.40)), (4.6, (0.28, 0.21, 0.33)),
                                            (2.2, (0.17, 0.15, 0.25)))):
        ridge = height - np.abs(clouds((2, WIDTH), 70, seed + 20, 4)[:1]) * 2.4
        ridge = ridge + clouds((2, WIDTH), 4, seed, 2)[:1] * 0.07
        crags = 1 + np.tanh(np.gradient(clouds(degrees.shape, 16, seed, 4, 1.6), axis=1) * 9) * 0.04
        slopes = over(crags[..., None] * color, np.asarray((0.45, 0.31, 0.40)), ramp(ridge - degrees, 0, 9) * 0.5)
        picture = over(picture, slopes, ramp(ridge - degrees, -0.05, 0.05))
    return picture


def cross(band: Image.Image) -> Image.Image:
    """The six faces of a cube, with north in the middle. The band's first and last rows reach to the poles."""
    width, height = 3 * WIDTH, 3 * HEIGHT
    texels = np.asarray(band.resize((width, height), Image.Resampling.LANCZOS))
    right, down = np.meshgrid(*[(np.arange(FACE) + 0.5) * 2 / FACE - 1] * 2)
    out = np.ones_like(right)
    faces = {(0, 1): (-out, -down, -right), (1, 1): (right, -down, -out), (2, 1): (out, -down, right),
             (3, 1): (-right, -down, out), (1, 0): (right, out, -down), (1, 2): (right, -out, down)}
    picture = Image.new("RGB", (4 * FACE, 3 * FACE))
    for (column, row), (x, y, z) in faces.items():
        u = (np.arctan2(x, -z) / (2 * np.pi) + 0.5) * width
        v = np.clip((TOP - np.arctan2(y, np.hypot(x, z))) / (TOP - BOTTOM) * height, 6, height - 7)
        picture.paste(Image.fromarray(texels[v.astype(int), u.astype(int) % width]), (column * FACE, row * FACE))
    return picture


def write(folder: Path) -> None:
    cross(to_image(panorama())).save(folder / "textures/dusk.jpg", quality=86, subsampling=0)
