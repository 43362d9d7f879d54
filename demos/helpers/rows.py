"""Turn a saved CSV or JSONL file into rows of text, one at a time, whatever its layout."""
from __future__ import annotations

import csv
import io
import json
import os
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice

from helpers.cells import identity, printable
from common import InputError

MAX_BYTES = 200 * 2 ** 20
MAX_LINE = 1_000_000  # characters
MAX_TITLE_LINES = 100

COLUMNS = ("model", "alias", "task_id", "task_family", "human_minutes", "release_date",
           "attempts", "successes", "success", "score_binarized")
NEEDED = {"model (or alias)": [{"model"}, {"alias"}], "task_id": [{"task_id"}],
          "human_minutes": [{"human_minutes"}],
          "attempts and successes (or success, or score_binarized)":
          [{"attempts", "successes"}, {"success"}, {"score_binarized"}]}

Row = tuple[int, dict[str, str]]  # a line number, and the cells in the columns we know


def where(path: str, number: int = 0, column: str = "") -> str:
    return printable(path) + f", line {number}" * (number > 0) + f", column {column}" * bool(column)


def refuse(path: str, number: int, cause: str) -> InputError:
    return InputError(f"{where(path, number)}: {cause}.")


def read_lines(path: str, encoding: str) -> Iterator[str]:
    """The lines of a text file, within the limits."""
    try:
        with open(path, "rb") as raw, io.TextIOWrapper(raw, encoding) as file:
            if raw.peek(4)[:4] in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
                raise refuse(path, 0, "this is a workbook (.xlsx, .xls) or a zip, not text; "
                             "save it as CSV UTF-8")
            stored, read = os.fstat(file.fileno()).st_size, 0
            for number, text in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
                read += len(text)
                if max(stored, read) > MAX_BYTES:
                    raise refuse(path, 0, f"larger than the limit of {MAX_BYTES >> 20} MB")
                if len(text) > MAX_LINE:
                    raise refuse(path, number, f"longer than the limit of {MAX_LINE:,} characters")
                if "\0" in text:
                    raise refuse(path, number, "holds a NUL character; remove it or, if the file "
                                 "is UTF-16, add --encoding utf-16")
                yield text.lstrip("\ufeff")
    except UnicodeError:
        raise refuse(path, 0, f"not {printable(encoding).upper()} text; save it as CSV UTF-8, or "
                     "name its encoding, such as --encoding gbk (or cp1252, utf-16)") from None
    except LookupError:
        raise InputError(f"--encoding {ascii(encoding)} is not a text encoding; try gbk, cp1252 "
                         "or utf-16.") from None
    except OSError as error:
        raise refuse(path, 0, f"cannot be read: {error.strerror}") from None


@lru_cache(maxsize=1024)
def column_named(heading: str) -> str:
    """The column that a heading means, so "Task ID" is task_id; empty for any other."""
    letters = re.sub(r"[\W_]", "", identity(heading))
    return next((name for name in COLUMNS if name.replace("_", "") == letters), "")


def known(headings: Sequence[str]) -> list[str]:
    return [column_named(heading) if len(heading) < 60 else "" for heading in headings]


def lacking(columns: Sequence[str]) -> list[str]:
    return [need for need, ways in NEEDED.items() if not any(map(set(columns).issuperset, ways))]


@lru_cache(maxsize=64)
def header_fault(columns: tuple[str, ...]) -> str:
    """Why these columns will not do; empty if they will."""
    if repeated := [name for name in COLUMNS if columns.count(name) > 1]:
        return f"column {repeated[0]} is repeated; keep one"
    return f"no column {'; no column '.join(lacking(columns))}" if lacking(columns) else ""


def json_rows(path: str, lines: Iterator[str]) -> Iterator[Row]:
    """One object a line. Numbers stay as typed, and an object stays a tuple of pairs."""
    decoder = json.JSONDecoder(object_pairs_hook=tuple, parse_float=str, parse_int=str,
                               parse_constant=str)
    for number, text in enumerate(lines, 1):
        if not text.strip():
            continue
        try:
            pairs = decoder.decode(text)
        except RecursionError:
            raise refuse(path, number, "the JSON is nested too deeply") from None
        except json.JSONDecodeError as error:
            raise refuse(path, number, f"not valid JSON at character {error.pos + 1}; JSONL has "
                         "one whole {...} object on each line") from None
        if not isinstance(pairs, tuple):
            raise refuse(path, number, "not a JSON object; JSONL has one {...} on each line")
        columns = known([key for key, _ in pairs])
        if fault := header_fault(tuple(filter(None, columns))):
            raise refuse(path, number, fault)
        cells = {name: value for name, (_, value) in zip(columns, pairs) if name}
        for name, value in cells.items():
            if isinstance(value, (list, tuple)):
                raise InputError(f"{where(path, number, name)}: holds a list or an object.")
            cells[name] = "" if value is None else str(value)
        yield number, cells


def split(text: str, separator: str) -> list[str]:
    return next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])


def find_header(path: str, top: list[str]) -> tuple[int, str, list[str]]:
    """The header's line number, separator and columns: the first line that names them best."""
    candidates = [(number, separator, known(split(text, separator)))
                  for number, text in enumerate(top, 1) if len(text) < 100_000
                  for separator in ",;\t"]
    useful = [candidate for candidate in candidates if any(candidate[2])]
    if not useful:
        raise refuse(path, 0, "no header row names model, task_id, human_minutes and the outcome, "
                     "separated by commas, semicolons or tabs")
    number, separator, columns = min(useful, key=lambda c: len(lacking(c[2])))
    if fault := header_fault(tuple(columns)):
        raise refuse(path, number, fault)
    for above, text in enumerate(top[:number - 1], 1):
        cells = dict(zip(columns, split(text[:100_000], separator)))
        if cells.get("task_id") and re.fullmatch(r"[\d.,]+", cells.get("human_minutes", "").strip()):
            raise refuse(path, above, f"data above the header on line {number}; move the header up")
    return number, separator, columns


def csv_rows(path: str, lines: Iterator[str], header: int, separator: str, columns: list[str],
             notes: list[str]) -> Iterator[Row]:
    """The rows below the header. Lines of one cell after the last row are captions."""
    csv.field_size_limit(MAX_LINE)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number, caption = header + 1, 0
    try:
        for cells in reader:
            filled = sum(1 for cell in cells if cell.strip())
            row = {name: cell for name, cell in zip(columns, chain(cells, [""] * len(columns))) if name}
            if filled == 1:
                caption = caption or number
            elif filled:
                if caption:
                    raise refuse(path, caption, "a row with only one cell; complete or delete it")
                if any(cell.strip() for cell in cells[len(columns):]):
                    raise refuse(path, number, f"{len(cells)} cells under {len(columns)} headings; "
                                 "give every column a heading, and put quotes around a value "
                                 f"that holds {ascii(separator)}")
                if known([row["human_minutes"]]) == ["human_minutes"]:
                    raise refuse(path, number, "the header is repeated; delete this line")
                yield number, row
            number = header + reader.line_num + 1
    except csv.Error:
        raise refuse(path, number, "a quoted cell is not closed, is too long, or has text after "
                     "its closing quote") from None
    if caption:
        notes.append(f"{where(path, caption)}: text below the table is read as a caption")


def read_rows(path: str, encoding: str, notes: list[str]) -> tuple[Iterator[Row], bool]:
    """The file's rows, and whether its format makes 1.250 a decimal beyond doubt."""
    lines = read_lines(path, encoding)
    top = list(islice(lines, MAX_TITLE_LINES))
    first = next((text.strip() for text in top if text.strip()), "")
    if not first:
        raise refuse(path, 0, "the file is empty")
    if re.match(r"\{|\[\s*([\[{]|$)", first) or path.lower().endswith((".jsonl", ".ndjson")):
        return json_rows(path, chain(top, lines)), True
    header, separator, columns = find_header(path, top)
    rows = csv_rows(path, chain(top[header:], lines), header, separator, columns, notes)
    return rows, separator == ","
