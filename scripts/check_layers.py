"""Checks from the #include lines that each layer uses only those below it. See docs/architecture.md."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

RANKS = {
    "core": 0, "math": 0,
    "platform": 1,
    "graphics": 2, "audio": 2, "input": 2, "storage": 2,
    "content": 3,
    "game": 4,
}
PROGRAM_FOLDERS = ("games", "examples", "tools", "docs", "bench")
INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])([^>"]+)[>"]')
SDL_HEADER = re.compile(r"(SDL[23]/)?SDL\w*\.h$")
GL_HEADER = re.compile(r"(GL|GLES\d?|EGL|KHR)/|(SDL[23]/)?SDL_opengl")
LIBC_HEADER = re.compile(
    r"(assert|ctype|direct|process|dirent|emscripten|errno|fcntl|float|iconv|inttypes|io|limits|math|std\w+|string"
    r"|time|unistd|wchar|windows|sys/\w+|\w*intrin|arm_neon|wasm_simd128)\.h$")


def layer_of(parts: tuple[str, ...]) -> str | None:
    """The layer or kit that a source file or public header belongs to; None for a program."""
    if parts[0] in ("src", "kits"):
        return parts[1]
    return parts[2].removesuffix(".h") if parts[0] == "include" else None


def may_use(user: str | None, used: str) -> bool:
    if user is None or user == used:
        return True
    if user == "manx":
        return used in RANKS
    if user not in RANKS:
        return True  # a kit, which may build on the framework and on other kits
    return used in RANKS and (RANKS[used] < RANKS[user] or (user, used) == ("math", "core"))


def check_system_header(parts: tuple[str, ...], header: str) -> str | None:
    if parts[0] == "bench":
        return None  # its peers are SDL and raw OpenGL
    if GL_HEADER.match(header):
        return None if parts[:3] == ("src", "graphics", "gl") else "only src/graphics/gl may use OpenGL"
    if SDL_HEADER.match(header) and parts[:2] != ("src", "platform"):
        return "only src/platform may use SDL"
    if (parts[0] == "include" or layer_of(parts) in ("core", "math")) and not LIBC_HEADER.match(header):
        return "public headers, core and math may use only the C library"
    return None


def check_private_header(root: Path, path: Path, header: str) -> str | None:
    parts = path.relative_to(root).parts
    if parts[0] == "include":
        return "a public header may not include a private one"
    found = next((p.resolve() for p in (path.parent / header, root / "src" / header) if p.is_file()), None)
    if found is None:
        return None  # made by the build, or on the target's own include path
    used = found.relative_to(root).parts
    if parts[0] != "src":
        is_own = used[0] == parts[0] and (parts[0] not in ("kits", "games") or used[1] == parts[1])
        return None if is_own else "kits and programs may use only public headers"
    if used[0] != "src" or not may_use(parts[1], used[1]):
        return f"{parts[1]} may not use {used[1]}"
    if used[1:3] == ("graphics", "gl") and parts[1:3] != ("graphics", "gl"):
        return "the OpenGL back end is reached only through its interface"
    return None


def check_include(root: Path, path: Path, bracket: str, header: str) -> str | None:
    parts = path.relative_to(root).parts
    if header.startswith("manx/"):
        user, used = layer_of(parts), header.split("/")[1].removesuffix(".h")
        return None if may_use(user, used) else f"{user} may not use {used}"
    if bracket == '"':
        return check_private_header(root, path, header)
    if (root / "src" / header).is_file():
        return "write a private header in quotes"
    return check_system_header(parts, header)


def find_faults(root: Path) -> Iterator[str]:
    for folder in ("include", "src", "kits", *PROGRAM_FOLDERS):
        for path in sorted((root / folder).rglob("*.[ch]")):
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
                match = INCLUDE.match(line)
                fault = check_include(root, path, match[1], match[2]) if match else None
                if fault:
                    yield f"{path.relative_to(root)}:{number}: {line.strip()}: {fault}"


def main() -> int:
    root = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent.parent).resolve()
    faults = list(find_faults(root))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
