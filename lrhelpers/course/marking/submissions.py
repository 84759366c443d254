"""Finds each student's notebooks, and reads from them what is to be marked."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .. import lessons
from .excerpts import Code, Excerpt
from .written import Cell, Question, written_answers

MAX_BYTES, MAX_CELLS, MAX_CODE = 50_000_000, 2_000, 500_000

PLATFORMS = [
    re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_.*"),  # Moodle
    re.compile(r"[^_]+_(?P<name>.+)_attempt_\d{4}(-\d\d){5}.*"),  # Blackboard
    re.compile(r"(?P<name>[^_]+)(_(?i:late))?_(?P<id>\d{3,})_\d{3,}_.*"),  # Canvas
]


@dataclass
class Submission:
    """`answers` holds, for each exercise handed in, the files that have it and their excerpts."""

    student: str
    answers: dict[str, list[tuple[str, Excerpt]]] = field(default_factory=dict)
    written: dict[Question, list[str]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def find_students(folder: Path) -> tuple[dict[str, list[Path]], list[str]]:
    """Each student's files, in order of name, and the loose files that are not notebooks."""
    stems = "|".join(lesson.stem for lesson in lessons.shipped())
    lesson_name = re.compile(rf"[\W_]*({stems})(-Copy\d+|-\d+| ?\(\d+\))*", re.IGNORECASE)
    found: dict[tuple[str, str], list[Path]] = defaultdict(list)
    ignored = []
    for entry in sorted(filter(_is_visible, folder.iterdir())):
        if entry.is_dir() and not entry.is_symlink():
            found[_on_platform(entry.name) or (entry.name, "")] += _files_in(entry)
        elif _is_notebook(entry):
            stem = entry.name[: entry.name.lower().index(".ipynb")]
            name = lesson_name.sub("", stem).strip(" _-") or folder.resolve().name
            found[_on_platform(stem) or (name, "")].append(entry)
        else:
            ignored.append(entry.name)
    names = [name for name, _ in found]
    students = {
        f"{name} ({number})" if number and names.count(name) > 1 else name: files
        for (name, number), files in found.items()
    }
    if not any(_is_notebook(file) for files in students.values() for file in files):
        raise lessons.CourseError(f"There are no notebooks in {folder}. Unpack any zip file first.")
    return dict(sorted(students.items(), key=lambda item: item[0].casefold())), ignored


def _on_platform(text: str) -> tuple[str, str] | None:
    match = next(filter(None, (pattern.fullmatch(text) for pattern in PLATFORMS)), None)
    return match and (match["name"], match.groupdict().get("id", ""))


def _is_visible(path: Path) -> bool:
    return not path.name.startswith((".", "__MACOSX"))


def _is_notebook(path: Path) -> bool:
    # Some browsers add .json or .txt to a notebook as they save it.
    return ".ipynb" in path.name.lower()


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if _is_visible(Path(name)))
        yield from filter(_is_visible, (Path(parent, name) for name in sorted(files)))


def read_submission(
    student: str,
    files: Sequence[Path],
    exercises: Iterable[str],
    aliases: Mapping[str, Sequence[str]],
    *,
    with_prose: bool = True,
) -> Submission:
    """`aliases` holds each of the teacher's own exercises, with the variables that stand for it."""
    submission = Submission(student)
    notebooks = list(filter(_is_notebook, files))
    if not notebooks:
        submission.problems.append("No notebook was handed in, or it is inside an archive.")
    for path in notebooks:
        try:
            cells = _cells(path)
        except lessons.CourseError as error:
            submission.problems.append(f"{path.name} was not marked: {error}")
            continue
        code = Code(
            {number: cell.source for number, cell in enumerate(cells, 1) if cell.is_code},
            [number for number, cell in enumerate(cells, 1) if cell.is_exercise],
        )
        submission.problems += [f"{path.name}: {why}" for why in code.problems()]
        found = {
            name: it for name in exercises if (it := code.excerpt(name, aliases.get(name, ())))
        }
        in_use = {at for excerpt in found.values() if excerpt.checked for at in excerpt.statements}
        for name, excerpt in found.items():
            # Another answer's helper may be called my_train, without answering that exercise.
            if excerpt.checked or name in aliases or not in_use.issuperset(excerpt.statements):
                submission.answers.setdefault(name, []).append((path.name, excerpt))
        for question, text in written_answers(cells) if with_prose else ():
            submission.written.setdefault(question, []).append(text)
    return submission


def _cells(path: Path) -> list[Cell]:
    """Only the cells' text and tags are read. Stored outputs are never looked at."""
    # A link could lead to another student's work, or to one of the teacher's files.
    if path.is_symlink() or not path.is_file():
        raise lessons.CourseError("it is a link, or not an ordinary file.")
    if path.stat().st_size > MAX_BYTES:
        raise lessons.CourseError(f"it is larger than {MAX_BYTES // 10**6} MB.")
    try:
        cells = [
            Cell(
                "".join(cell["source"]),
                cell["cell_type"] == "code",
                "exercise" in cell.get("metadata", {}).get("tags", ()),
            )
            for cell in json.loads(path.read_bytes())["cells"]
        ]
    except OSError as error:
        raise lessons.CourseError(f"{error.strerror}.") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise lessons.CourseError("it is damaged, or is not a notebook.") from None
    if len(cells) > MAX_CELLS or sum(len(c.source) for c in cells if c.is_code) > MAX_CODE:
        raise lessons.CourseError(
            f"it has over {MAX_CELLS:,} cells or {MAX_CODE:,} characters of code."
        )
    return cells
