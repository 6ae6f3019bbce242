"""Builds each release's games, examples and templates, unchanged, on the libraries in build/, and checks that their
replays and saves end in the states that the release gave. tests/releases/releases.txt lists the releases.

usage: check_releases.py
       check_releases.py --record VERSION PREFIX    records the states and saves of the release installed in PREFIX
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASES = ROOT / "tests" / "releases"
TIMEOUT_SECONDS = 900

State = dict[str, object]


class Failure(Exception):
    pass


@dataclass
class Run:
    name: str
    command: list[str]
    loads: str | None = None  # the run whose saves it starts with


def read_table(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text(encoding="utf-8").splitlines() if line.strip() and line[0] != "#"]


def call(*command: str | Path, folder: Path = ROOT, **environment: str) -> str:
    """Returns all that a command prints."""
    result = subprocess.run(command, cwd=folder, env=os.environ | environment, timeout=TIMEOUT_SECONDS,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
    if result.returncode != 0:
        raise Failure(f"{' '.join(map(str, command))} ended with status {result.returncode}:\n{result.stdout[-4000:]}")
    return result.stdout


def why_absent(commit: str) -> str | None:
    if not (ROOT / ".git").exists():
        return "this is not a Git clone"
    if subprocess.run(["git", "cat-file", "-e", f"{commit}^{{commit}}"], cwd=ROOT, capture_output=True).returncode == 0:
        return None
    is_shallow = call("git", "rev-parse", "--is-shallow-repository").strip() == "true"
    return f"commit {commit[:7]} is not in this clone" + (", which is shallow" if is_shallow else "")


def build_project(folder: Path, package: Path) -> None:
    call("cmake", "-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=None", f"-Dmanx_DIR={package}", folder=folder)
    call("cmake", "--build", "build", "--", "--quiet", folder=folder)


def build_release(commit: str, tree: Path, package: Path) -> list[Run]:
    """Builds a release's programs in tree/build/bin, on the CMake package given, and returns a plain run of each."""
    # Without its framework and headers, nothing of the release's own library can be used by mistake.
    call("git", "archive", f"--output={tree / 'release.tar'}", commit, "--", ".", ":!src", ":!include")
    call("tar", "-xf", "release.tar", folder=tree)
    shutil.copy(RELEASES / "programs.cmake", tree / "CMakeLists.txt")
    shutil.copytree(RELEASES / "inputs", tree / "inputs")
    build_project(tree, package)

    programs = tree / "build" / "bin"
    runs = [Run(program.name, [program.name, "--input", "inputs/wander.input"])
            for program in sorted([*programs.glob("manx-*"), *programs.glob("example-*")])]
    for template in sorted(source.parent.name for source in tree.glob("tools/templates/*/src")):
        name = f"template-{template}"
        call(programs / "manx", "new", tree / name, "--template", template)
        build_project(tree / name, package)
        call("ctest", "--test-dir", tree / name / "build", "--output-on-failure", "--no-tests=error")
        (programs / name).symlink_to(tree / name / "build" / "bin" / name)
        runs.append(Run(name, [name, "--input", f"{name}/tests/play.input"]))
    return runs


def listed_runs(version: str) -> list[Run]:
    return [Run(name, command, None if loads == "-" else loads)
            for name, loads, *command in read_table(RELEASES / version / "runs.txt")]


def play(run: Run, tree: Path, saves: Path) -> State:
    """Returns a run's last state. It finds what it loads in `saves`, and leaves its own in tree/saves."""
    storage = tree / "saves" / run.name
    shutil.rmtree(storage, ignore_errors=True)
    if run.loads:
        shutil.copytree(saves / run.loads, storage)
    storage.mkdir(parents=True, exist_ok=True)
    state_file = tree / "state.json"
    state_file.unlink(missing_ok=True)
    program, *flags = run.command
    log = call(tree / "build" / "bin" / program, "--headless", "--no-draw", "--state", state_file, *flags,
               folder=tree, MANX_STORAGE_DIR=str(storage))
    if re.search(r"^error: ", log, re.MULTILINE):
        raise Failure(f"it logged an error:\n{log}")
    state: State = json.loads(state_file.read_text(encoding="utf-8"))
    return state


def differences(run: Run, tree: Path, saves: Path, expected: State) -> list[str]:
    try:
        state = play(run, tree, saves)
    except Failure as failure:
        return [str(failure)]
    return [f'"{key}" is {json.dumps(state.get(key))}, but the release gave {json.dumps(expected.get(key))}'
            for key in sorted(state.keys() | expected.keys()) if state.get(key) != expected.get(key)]


def find_faults(version: str, runs: list[Run], tree: Path) -> Iterator[str]:
    states = json.loads((RELEASES / version / "states.json").read_text(encoding="utf-8"))
    yield from (f"{name} was not built or not run" for name in sorted(states.keys() - {run.name for run in runs}))
    for run in runs:
        if run.name not in states:
            yield f"{run.name} has no recorded state"
            continue
        for fault in differences(run, tree, RELEASES / version / "saves", states[run.name]):
            yield f"{run.name}: {fault}"
        if run.loads:
            for fault in differences(run, tree, tree / "saves", states[run.name]):
                yield f"{run.name}, with new saves: {fault}"


def check(version: str, commit: str, tree: Path) -> bool:
    reason = why_absent(commit)
    if reason:
        print(f"{version}: skipped, since {reason}")
        return True
    runs = build_release(commit, tree, find_package(ROOT / "build")) + listed_runs(version)
    faults = list(find_faults(version, runs, tree))
    for fault in faults:
        print(f"{version}: {fault}", file=sys.stderr)
    if not faults:
        print(f"{version}: its programs build, and {len(runs)} runs end as they did")
    return not faults


def record(version: str, commit: str, tree: Path, prefix: Path) -> None:
    package = find_package(prefix)
    if f'set(PACKAGE_VERSION "{version}")' not in (package / "manxConfigVersion.cmake").read_text(encoding="utf-8"):
        raise Failure(f"the Manx in {prefix} is not version {version}")
    runs = build_release(commit, tree, package) + listed_runs(version)
    lines = [f"{json.dumps(run.name)}: {json.dumps(play(run, tree, tree / 'saves'))}" for run in runs]
    (RELEASES / version / "states.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    shutil.rmtree(RELEASES / version / "saves", ignore_errors=True)
    for name in {run.loads for run in runs if run.loads}:
        shutil.copytree(tree / "saves" / name, RELEASES / version / "saves" / name)


def find_package(prefix: Path) -> Path:
    for package in [*prefix.glob("lib*/cmake/manx"), *prefix.glob("lib/*/cmake/manx")]:
        return package
    raise Failure(f"there is no built or installed Manx in {prefix}")


def main() -> int:
    commits = {version: commit for version, commit in read_table(RELEASES / "releases.txt")}
    with tempfile.TemporaryDirectory() as work:
        match sys.argv[1:]:
            case []:
                results = [check(version, commits[version], Path(tempfile.mkdtemp(dir=work))) for version in commits]
                return 0 if all(results) else 1
            case ["--record", version, prefix] if version in commits:
                record(version, commits[version], Path(work), Path(prefix).resolve())
                return 0
    print(__doc__, file=sys.stderr)
    return 2


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(f"check_releases: {failure}")
