#!/bin/sh
# Grades the handin in the current folder: a C file, or a tar or zip of sources.
set -u

bundle=$(dirname "$0")

not_graded() {
    cat "$bundle/not-graded.txt"
    exit 0
}

# In at most 20 seconds, and with no file over 64 MiB. Both programs keep inside their folder.
unpack() (
    ulimit -f 131072
    mkdir -p unpacked
    case $1 in
    *.zip) timeout 20 unzip -qq -o -d unpacked "$1" ;;
    *) timeout 20 tar -xf "$1" --no-same-owner -C unpacked ;;
    esac </dev/null >/dev/null 2>&1
    status=$?
    chmod -R u+rX unpacked
    exit $status
)

for archive in ./*.zip ./*.tar ./*.tgz ./*.tar.gz; do
    if [ -f "$archive" ] && [ "$archive" != ./autograde.tar ]; then
        unpack "$archive"
        case $? in
        0) ;;
        127) echo "The autograding image lacks a program to unpack $archive." && not_graded ;;
        *) echo "$archive could not be unpacked in full." ;;
        esac
    fi
done

rm -f "$bundle/feedback"
sh "$bundle/plagrade/run" . --report autolab="$bundle/feedback" 2>&1
cat "$bundle/feedback" 2>/dev/null || not_graded
