"""Classroom 50 runs this in the student's checkout, and then reads result.json there."""

import subprocess
import sys
from pathlib import Path

bundle = Path(__file__).resolve().parent
run = ["sh", str(bundle / "plagrade" / "run")]
result, release = Path("result.json"), Path("release-body.md")

bundle.chmod(0o700)
# The student may have committed either, even as a link to some other file.
result.unlink(missing_ok=True)
release.unlink(missing_ok=True)
# This stands until the grader replaces it.
result.write_bytes((bundle / "not-graded.json").read_bytes())

subprocess.run([*run, "--packages"], check=False)
reports = [f"--report=classroom50={result}", f"--report=markdown={release}", "--report=github"]
status = subprocess.run([*run, ".", *reports], check=False).returncode

# Any status but 0 makes the platform record an error instead of a mark.
sys.exit(0 if status in (0, 1) else 2)
