#!/usr/bin/env bash
# Usage: mutants.sh PLAGRADE FOLDER [PROGRAM]...
# Mutates correct programs and grades the mutants. Fails unless those that get full marks are
# exactly the ones that harmless.txt explains. FOLDER keeps the mutants and the audits' findings.
set -euo pipefail
export LC_ALL=C

plagrade=$1
work=$2
shift 2
tools=$(dirname "$0")

# A mutant that survives one spec goes on to the next.
declare -A specs=(
    [streak]="hw1"
    [passes]="hw1"
    [bias-apart]="hw1"
    [coin-toss]="hw1"
    [all-orders]="hw1 ntu-2023 ntu-classic"
)

compiles() {
    gcc -fsyntax-only -Werror=implicit-function-declaration -Werror=int-conversion \
        -Werror=incompatible-pointer-types -I "$tools/../../grader" "$1" 2>/dev/null
}

generate() {
    local program=$1 corpus=$2 mutant
    rm -rf "$corpus"
    mkdir -p "$corpus/faulty"
    lua5.4 "$tools/mutate.lua" "$tools/../../submissions/correct/$program.c" "$corpus/faulty" \
        >"$corpus/changes.tsv"
    for mutant in "$corpus"/faulty/*.c; do
        compiles "$mutant" || rm "$mutant"
    done
}

# Prints the names of the survivors.
grade() {
    local program=$1 corpus=$2 spec alive=(faulty)
    for spec in ${specs[$program]}; do
        [ ${#alive[@]} -gt 0 ] || break
        "$plagrade" audit --spec "$spec" --corpus "$corpus" --verdict-only --json "${alive[@]}" \
            >"$corpus/$spec.json" || [ $? -eq 1 ]
        mapfile -t alive < <(jq -r '.programs[] | select(.verdict == "false-pass") | .name' \
            "$corpus/$spec.json")
    done
    printf '%s\n' "${alive[@]#faulty/}"
}

describe() {
    awk -F '\t' 'NR == FNR { change[$1] = $2; next } $0 { print change[$0] }' "$1" -
}

[ $# -gt 0 ] || set -- streak passes bias-apart coin-toss all-orders
status=0
for program in "$@"; do
    corpus=$work/$program
    generate "$program" "$corpus"
    grade "$program" "$corpus" | describe "$corpus/changes.tsv" | sort >"$corpus/survivors.txt"
    echo "$program.c: $(find "$corpus/faulty" -name '*.c' | wc -l) mutants compile," \
        "$(wc -l <"$corpus/survivors.txt") get full marks"
    { grep "^$program.c:" "$tools/harmless.txt" || true; } | sort |
        diff --unchanged-line-format= --old-line-format='  listed as harmless, but not a survivor: %L' \
            --new-line-format='  unexplained: %L' - "$corpus/survivors.txt" || status=1
done
exit "$status"
