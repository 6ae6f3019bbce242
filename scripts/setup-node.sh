#!/usr/bin/env bash
# Installs the tools in package.json into node_modules, unless they are there. They need Node.js 20 or later.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

command -v npm >/dev/null || scripts/setup.sh node
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --silent
