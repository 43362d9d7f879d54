"""What the marker sees of a class, on the screen."""

from __future__ import annotations

from collections.abc import Sequence

from display import clipped, tell
from sheet import Row

from helpers.formats import as_typed, printable
from helpers.screen import Screen, lay_out, say, table, width

FILE_WIDTH, ID_WIDTH = 40, 24


def summarise(rows: Sequence[Row]) -> None:
    """The marks, each with its note, and then the answers."""
    cells = [list(map(Screen.wording, ("file", "ID", "steps passed")))]
    for marks, _, _ in rows:
        student = clipped(marks.student or "-", ID_WIDTH)
        score = Screen.wording(marks.score())
        path = printable(marks.path)
        cells.append([path if width(path) <= FILE_WIDTH else "", student, score])
    header, rule, *lines = lay_out(cells, words=True)
    print(header, rule, sep="\n")
    for line, (file, _, _), row in zip(lines, cells[1:], rows):
        if not file:
            tell(row.marks.path)  # whole, as any part of it may be the student's name
        print(line)
        if row.note:
            tell(row.note, indent=4)
    print()

    by_id = {row.marks.known_student(): row for row in rows}
    known = [
        [
            as_typed(clipped(marks.student, ID_WIDTH)),
            f"{answers.p50:.2f}",
            f"{answers.low:.1f} to {answers.high:.1f}",
            f"{answers.p80:.2f}",
            f"{answers.doubling:.1f}",
        ]
        for marks, answers, _ in by_id.values()
        if answers
    ]
    if known:
        say(
            "What each ID should get from its simulated data, in minutes and days. "
            "Allow 0.1%, or about 10% for an interval's ends."
        )
        table(["ID", "50%", "interval", "80%", "doubling"], known)
