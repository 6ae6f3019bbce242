"""Two copies of Ringfall play a match on 127.0.0.1, and must end in the same state as a replay of it.

    two_processes.py GUEST HOST...

HOST is the host's command. GUEST is another build's program, such as the Linux one beside a Windows host; where there
is no such file, the guest is the host's build too.
"""
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

UPDATES = 1500
PATIENCE = 240  # seconds; each process gives up by itself sooner
QUIET = ["--headless", "--no-draw", "--size", "160x120"]
PLAY = [*QUIET, "--frames", str(UPDATES), "--bots", "1", "--password", "ring"]


def play(host: list[str], guest: list[str], folder: Path) -> None:
    hosting = [*host, *PLAY, "--host", "127.0.0.1:0", "--players", "2", "--state", "host.json",
               "--record-match", "host.match"]
    with subprocess.Popen(hosting, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            port = re.fullmatch(r"Hosting on port (\d+)\n", process.stdout.readline())
            assert port, "the host did not start"
            subprocess.run([*guest, *PLAY, "--join", f"127.0.0.1:{port[1]}", "--state", "guest.json"], cwd=folder,
                           check=True, timeout=PATIENCE)
            assert process.wait(PATIENCE) == 0, "the host failed"
        finally:
            process.kill()


def main() -> None:
    host = sys.argv[2:]
    guest = [sys.argv[1]] if Path(sys.argv[1]).is_file() else host
    print("host:", *host, "\nguest:", *guest, flush=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        play(host, guest, folder)
        subprocess.run([*guest, *QUIET, "--replay-match", "host.match", "--state", "replay.json"], cwd=folder,
                       check=True, timeout=PATIENCE)
        states: list[Any] = [json.loads((folder / f"{who}.json").read_text()) for who in ("host", "guest", "replay")]
    assert states[0] == states[1] == states[2], states
    assert states[0]["steps"] == UPDATES, states[0]
    assert any(player["deaths"] for player in states[0]["players"]), states[0]


main()
