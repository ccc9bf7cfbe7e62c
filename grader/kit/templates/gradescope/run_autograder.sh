#!/usr/bin/env bash
# Gradescope copies this to /autograder, beside source/, and runs it for each submission.
set -u

cd "$(dirname "$0")" || exit
[ -d source ] || cd .. || exit

mkdir -p results submission
# Student code runs as another user. The metadata has earlier results, hidden ones included.
chmod go-rwx source results
[ ! -e submission_metadata.json ] || chmod go-rwx submission_metadata.json

# This stands until the grader replaces it.
cp source/not-graded.json results/results.json

# Only staff see standard output, and results.json never holds the answer key.
sh source/plagrade/run submission --staff --report gradescope=results/results.json --report text
exit 0
