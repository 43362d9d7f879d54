"""Rerun the demos, and find what differs from the last build. Nothing is written."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from helpers import edits
from helpers.checks import InputError
from helpers.formats import as_typed
from helpers.language import Chinese, english
from tools import LAB, LECTURES, manifest, named, outline, pages, plan, reread, slides
from tools.capture import Recording, record, reworded, scripts
from tools.exercises import Box, compute
from tools.isolate import Job, run_all
from tools.svg import draw

Recordings = dict[str, dict[int, Recording]]  # by language, and then by number


class Survey(NamedTuple):
    recordings: Recordings
    chinese: Chinese  # which remembers what it could not word
    stale: dict[Path, str]  # each file that differs, and what it should hold
    obsolete: list[Path]
    review: reread.Review

    def outdated(self) -> list[Path]:
        return [*self.stale, *self.obsolete]

    def refuse_if_unbuilt(self) -> None:
        if self.outdated():
            raise InputError(
                "The course has changed since it was built, starting with "
                f"{named(self.outdated()[0])}; undo that, or run python "
                "lectures/build.py and reread what it lists."
            )


def run_everything(chinese: Chinese) -> tuple[Recordings, dict[str, Box]]:
    """What the demos print, and the boxes of the worked answers."""
    marked = pages.with_blocks()
    sources = pages.in_each_language("slides")
    for source in sources:
        outline.written(pages.language_of(source))  # refuse a mistake without a wait
    blocks = [block for page in marked for block in pages.blocks(page)]
    keys = sorted({block.key for block in blocks if block.kind == "computed"})
    demos = scripts()
    jobs = [Job(named(script), record, script) for script in demos.values()]
    jobs.append(Job("The worked answers", compute, keys))  # so a demo is blamed first
    *recorded, boxes = run_all(jobs)
    recordings = {"": dict(zip(demos, recorded))}
    if pages.CHINESE in map(pages.language_of, marked + sources):
        translated = [one.worded(pages.CHINESE, chinese) for one in recorded]
        recordings[pages.CHINESE] = dict(zip(demos, translated))
    return recordings, boxes


def generate(
    recordings: Recordings, boxes: dict[str, Box], chinese: Chinese
) -> dict[Path, str]:
    """What every generated file and page should hold."""
    files = {
        edits.file_of(recording.script): recording.as_json()
        for recording in recordings[""].values()
    }
    for by_number in recordings.values():
        for recording in by_number.values():
            files[recording.output_file()] = recording.text().rstrip("\n") + "\n"
            for name, figure in recording.figures().items():
                files[LECTURES / "figures" / name] = draw(figure)
    refuse_to_overwrite(files)
    files[manifest.FILE] = manifest.text(files)
    for language, by_number in recordings.items():
        files[slides.file(language)] = slides.deck(language, by_number)
    plans = {one: plan.tables(one, recordings[one]) for one in recordings}
    lost = []
    for page in pages.with_blocks():
        language = pages.language_of(page)
        wording = chinese if language else english
        computed = {
            key: "".join(item.text for item in reworded(box, wording))
            for key, box in boxes.items()
        }
        files[page], blocks = pages.filled(
            page, recordings[language], computed, plans[language]
        )
        if blocks:
            lost.append(f"{named(page)} has {as_typed(', '.join(blocks))}")
    if lost:
        raise InputError(
            f"There is nothing to fill these blocks with: {'; '.join(lost)}. Correct "
            "or delete each; if the page is from an earlier release, see "
            "lectures/CHANGELOG.md."
        )
    return files


def refuse_to_overwrite(files: dict[Path, str]) -> None:
    ours = manifest.listed()
    for path, text in files.items():
        if path not in ours and path.exists() and pages.read(path) != text:
            raise InputError(
                f"{named(path)} was not written by the build, which needs its "
                "name; move or delete it."
            )


def survey() -> Survey:
    for path in [*pages.every_page(), *slides.FRAME.glob("[a-z]*"), LAB / "starter.py"]:
        pages.refuse_a_conflict(path)
    accepted, chinese = reread.accepted(), Chinese(careful=True)
    recordings, boxes = run_everything(chinese)
    files = generate(recordings, boxes, chinese)
    review = reread.review(recordings[""], files, accepted)
    files[reread.FILE] = reread.as_text(review.kept)
    stale = {path: text for path, text in files.items() if text != pages.read(path)}
    ours = [*manifest.listed(), slides.file(pages.CHINESE)]
    obsolete = [path for path in ours if path not in files and path.exists()]
    return Survey(recordings, chinese, stale, obsolete, review)
