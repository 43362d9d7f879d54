"""Write the students' zip: the demos, lectures, slides and lab, but no answers.

    python lectures/handout.py [ZIP] [--zh]    (default: lecture14_handout.zip)

Nothing goes in just for lying in a folder. A demo goes in if a lecture quotes
it, and a module if such a demo imports it.
"""

from __future__ import annotations

import ast
import io
import re
import zipfile
from collections.abc import Collection, Iterator
from itertools import product
from pathlib import Path

from tools import DEMOS, LAB, ROOT, manifest, name_of, pages, slides
from tools.capture import scripts
from tools.survey import survey
from tools.writing import put_all

from helpers import language, published
from helpers.checks import InputError
from helpers.formats import as_typed
from helpers.running import Parser, run_script
from helpers.your_data import sample

FOLDER = "lecture14"
README = """\
# Lecture 14: how AI agents' capability is measured

You need Python 3.9 or later and nothing else. In this folder, run:

    python {first}

Then edit the constants at the top of that file and run it again. Add a number
to run one part alone. Section N of the lecture goes with demo N. Wherever you
see `python`, the command is `python3` on macOS, and may be `py` on Windows.

{links}

Visual Studio Code's Markdown preview shows the lecture's math offline.
"""
LINKS = {  # each is listed if it is packed
    "lectures/lecture14_agent_evaluation.md": "[The lecture]({})",
    "lectures/slides.html": "[The slides]({}): open with a double click",
    "lectures/lab/README.md": "[The lab]({}): build the time horizon yourself",
    "lectures/lecture14_agent_evaluation.zh.md": "[中文讲义]({})",
    "lectures/slides.zh.html": "[中文幻灯片]({})：双击即可打开",
    "lectures/lab/README.zh.md": "[中文实验说明]({})",
    "demos/07_your_data.py": "[Analysing your own results](demos/README.md)",
}


def readme(packed: Collection[str]) -> str:
    """With the project README's own Chinese quick start, if it has one."""
    links = [f"- {link.format(name)}" for name, link in LINKS.items() if name in packed]
    project = pages.read(ROOT / "README.md")
    chinese = re.search(r"(?s)\n## 中文快速上手\n.*?\n(?=\n## |\Z)", project)
    first = min(name for name in packed if name.startswith("demos/"))
    english = README.format(first=first, links="\n".join(links))
    return english + (chinese[0] if chinese else "")


def imports(path: Path) -> Iterator[Path]:
    """The modules of the demos or the lab that a file imports, with their packages."""
    folders = [DEMOS, LAB] if path.parent == LAB else [DEMOS]
    for node in ast.walk(ast.parse(path.read_bytes())):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        for name, place in product(names, folders):
            for word in name.split("."):
                place /= word
                choices = place.with_suffix(".py"), place / "__init__.py"
                yield from filter(Path.exists, choices)


def with_imports(paths: list[Path]) -> set[Path]:
    found, waiting = set(), paths[:]
    while waiting:
        path = waiting.pop()
        if path not in found:
            found.add(path)
            waiting += imports(path)
    return found


def refuse_a_filled_starter() -> None:
    tree = ast.parse((LAB / "starter.py").read_bytes())
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    if not all(isinstance(function.body[-1], ast.Raise) for function in functions):
        raise InputError(
            "lectures/lab/starter.py has been filled in; save your work under "
            "another name, and restore it."
        )


def refuse_a_stale_course() -> None:
    found = survey()
    found.refuse_if_unbuilt()
    if found.review.unread:
        raise SystemExit("\n".join(found.review.with_advice()))


def contents() -> dict[str, bytes]:
    refuse_a_stale_course()
    refuse_a_filled_starter()
    taught = {number for page in pages.notes() for number in pages.quoted_demos(page)}
    demos = {number: path for number, path in scripts().items() if number in taught}
    paths = with_imports([*demos.values(), LAB / "starter.py", LAB / "check.py"])
    paths |= {*pages.notes(), DEMOS / "README.md", LAB / "README.md"}
    paths |= {published.FILE, language.TABLE, *LAB.glob("README.zh.md")}
    paths |= {path for path in manifest.listed() if int(path.name[:2]) in demos}
    files = {name_of(path): path.read_bytes() for path in paths}
    for deck in map(slides.file, pages.languages()):
        files[name_of(deck)] = slides.only(deck.read_text("utf-8"), demos).encode()
    files["README.md"] = readme(files).encode()
    files[name_of(sample.TEMPLATE)] = sample.template_text().encode()  # as shipped
    return dict(sorted(files.items()))


def is_handout(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return f"{FOLDER}/README.md" in archive.namelist()


def main() -> None:
    parser = Parser(description="Write the students' zip, without the answers.")
    default = ROOT / "lecture14_handout.zip"
    parser.add_argument("zip", nargs="?", type=Path, default=default)
    parser.add_language_option()
    target = parser.parse_args().zip
    if target.exists() and not is_handout(target):
        name = as_typed(target)
        raise InputError(f"{name} is not an earlier handout; choose another name.")
    files, packed = contents(), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(f"{FOLDER}/{name}")  # undated, so always the same
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    put_all({target: packed.getvalue()})
    print(*files, sep="\n")
    print(language.asked_for()(f"wrote these {len(files)} files to {as_typed(target)}"))


if __name__ == "__main__":
    run_script(main)
