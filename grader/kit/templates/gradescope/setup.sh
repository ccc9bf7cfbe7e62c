#!/usr/bin/env bash
# Gradescope runs this once, while it builds the image.
set -euo pipefail

cd "$(dirname "$0")"
[ -d plagrade ] || cd source

sh plagrade/run --packages
sh plagrade/run --build
# For the build log. Submissions are graded on another machine, which may differ.
plagrade/build/plagrade doctor || true
