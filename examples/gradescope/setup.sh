#!/usr/bin/env bash
# Gradescope runs this once, to make its image. Grading the example class installs and builds all that any class needs.
set -euo pipefail
cd "$(dirname "$0")"
bash scripts/run grade examples/class -n 3
