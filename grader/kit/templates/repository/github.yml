# The mark from this run is advice. The one that counts comes from the course staff's own run.
name: check
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install what the grader needs
        run: make packages
      - name: Grade
        run: make check REPORT=github
