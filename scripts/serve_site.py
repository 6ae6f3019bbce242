"""Serves build-web/site to this machine alone, on port 8000 or else any that is free, and prints the address.

usage: serve_site.py [PAGE]
"""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SITE = Path(__file__).resolve().parent.parent / "build-web" / "site"

# A browser keeps saves by address, so the same port finds them again.
USUAL_PORT = 8000


def main() -> int:
    handler = partial(SimpleHTTPRequestHandler, directory=str(SITE))
    try:
        server = ThreadingHTTPServer(("127.0.0.1", USUAL_PORT), handler)
    except OSError:
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    page = "".join(f"{name}/" for name in sys.argv[1:])
    print(f"Open http://127.0.0.1:{server.server_port}/{page} (Ctrl+C stops the server)", flush=True)
    try:
        server.serve_forever()
    except KeyboardInterrupt:
        print()
    return 0


if __name__ == "__main__":
    sys.exit(main())
