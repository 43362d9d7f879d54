"""Write the students' zip: the demos and both lectures, without the answers.

    python lectures/handout.py [ZIP]    (default: lecture14_handout.zip, beside the README)
"""
from __future__ import annotations

import argparse
import io
import zipfile
from pathlib import Path

from build import NOTES, ROOT, name_of

from common import InputError, run

FOLDER = "lecture14"
# By pattern and not by folder, so that an instructor's own results are never handed out.
CONTENTS = ("demos/*.py", "demos/helpers/*.py", "demos/README.md", "demos/simulated_results.csv",
            "lectures/figures/*.svg", "lectures/outputs/*.txt", *map(name_of, NOTES))
README = """\
# Lecture 14: how AI agents' capability is measured

You need Python 3.9 or later and nothing else. In this folder, run:

    python demos/01_time_horizon.py

Then edit the constants at the top of that file and run it again. Section N of the lecture
([English](lectures/lecture14_agent_evaluation.md), [中文](lectures/lecture14_agent_evaluation.zh.md))
goes with demo N. [demos/README.md](demos/README.md) gives the format for your own results.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the students' zip, without the answers.")
    parser.add_argument("zip", nargs="?", type=Path, default=ROOT / "lecture14_handout.zip")
    target = parser.parse_args().zip
    if target.exists() and not is_handout(target):
        raise InputError(f"{target} exists and is not an earlier handout; choose another name.")
    files = {name_of(path): path.read_bytes() for pattern in CONTENTS
             for path in sorted(ROOT.glob(pattern)) if path.name != "scratch.py"}
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in {"README.md": README.encode(), **files}.items():
            entry = zipfile.ZipInfo(f"{FOLDER}/{name}")  # undated: the same files, the same zip
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    target.write_bytes(packed.getvalue())
    print("wrote", target)


def is_handout(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, f"{FOLDER}/README.md").exists()


if __name__ == "__main__":
    run(main)
