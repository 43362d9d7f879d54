"""Rerun the demos, and rewrite the outputs, figures, slides and marked blocks.

python lectures/build.py           write them; if anything fails, write nothing
python lectures/build.py --check   show what is out of date or broken
"""

from __future__ import annotations

import difflib
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import LECTURES, manifest, name_of, pages
from tools.capture import record, scripts
from tools.exercises import compute
from tools.faults import faults
from tools.isolate import in_new_process
from tools.slides import deck
from tools.svg import draw

from helpers.checks import InputError
from helpers.running import Parser, run_script

SLIDES = LECTURES / "slides.html"


def generate() -> dict[Path, str]:
    """What every generated file and page should hold."""
    marked = pages.with_blocks()
    blocks = [block for page in marked for block in pages.blocks(page)]
    keys = sorted({block.key for block in blocks if block.kind == "computed"})
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        boxes = pool.submit(in_new_process, "The worked answers", compute, keys)
        running = {
            number: pool.submit(in_new_process, name_of(script), record, script)
            for number, script in scripts().items()
        }
        recordings = {number: job.result() for number, job in running.items()}

    files = {}
    for recording in recordings.values():
        output = LECTURES / "outputs" / f"{recording.script.stem}.txt"
        files[output] = recording.text().rstrip("\n") + "\n"
        for name, figure in recording.figures().items():
            files[LECTURES / "figures" / name] = draw(figure)
    refuse_to_overwrite(files)
    files[manifest.FILE] = manifest.text(files)
    files[SLIDES] = deck(recordings.values())
    for page in marked:
        files[page] = pages.filled(page, recordings, boxes.result())
    return files


def refuse_to_overwrite(files: dict[Path, str]) -> None:
    ours = manifest.listed()
    for path, text in files.items():
        if path not in ours and path.exists() and pages.read(path) != text:
            raise InputError(
                f"{name_of(path)} was not written by the build, which needs its "
                "name; move or delete it."
            )


def check(stale: dict[Path, str], obsolete: list[Path]) -> None:
    for path, text in stale.items():
        if path.suffix in (".txt", ".md"):
            old, new = pages.read(path).splitlines(True), text.splitlines(True)
            sys.stdout.writelines(difflib.unified_diff(old, new, name_of(path), "new"))
    outdated = [*stale, *obsolete]
    problems = [f"{name_of(path)}: out of date; run make all" for path in outdated]
    problems += faults()
    if problems:
        raise InputError("\n".join(problems))


def write(stale: dict[Path, str], obsolete: list[Path]) -> None:
    for path, text in stale.items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())
        print("wrote", name_of(path))
    for path in obsolete:
        path.unlink()
        print("removed", name_of(path))


def main() -> None:
    parser = Parser(description="Regenerate the outputs, figures, slides and pages.")
    parser.add_argument("--check", action="store_true", help="write nothing")
    checking = parser.parse_args().check
    files = generate()
    stale = {path: text for path, text in files.items() if text != pages.read(path)}
    obsolete = [p for p in manifest.listed() if p not in files and p.exists()]
    if checking:
        check(stale, obsolete)
    else:
        write(stale, obsolete)
    print("The outputs, figures, slides and pages are up to date.")


if __name__ == "__main__":
    run_script(main)
