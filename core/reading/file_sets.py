"""A folder, or several files, as one table in which each file is a class."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..base.errors import LabError
from ..base.language import joined, phrase, tr
from ..base.listing import listed
from .choices import DATA_SUFFIXES, ChoiceNeeded, Layout, Note, distinct_names, name_key
from .records import Records
from .tables import restacked, set_aside_notes

_MAX_NOTES = 10


def class_files(folder: Path) -> tuple[list[Path], list[Note]]:
    """The data files in a folder, and a note of what else is there."""
    entries = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
    files = [
        path
        for path in entries
        if path.is_file()
        and path.suffix.lower() in ("", *DATA_SUFFIXES)
        and not path.name.lower().startswith(("readme", "licence", "license", "说明"))
    ]
    if not files:
        raise LabError(tr("This folder holds no data files. It needs one for each class."))
    others = [path.name for path in entries if path not in files]
    note = phrase("These are not data files, and were not read: {names}.", names=listed(others))
    return files, [Note(note)] if others else []


def records_of_files(tables: Sequence[tuple[str, Records]], layout: Layout, separator: str) -> Records:
    """Of each file's (name, table). Columns are matched by name, or by position where a file has no header."""
    for file, table in tables:
        if table.problem:
            raise ChoiceNeeded(f"{file}: {table.problem}", table.problem.setting)
    titles = [distinct_names(field.name for field in table.fields) for _, table in tables]
    named = [any(field.name for field in table.fields) for _, table in tables]
    model = named.index(True) if any(named) else 0
    wanted, (model_file, model_table) = list(map(name_key, titles[model])), tables[model]
    stems = [Path(file.removesuffix(".gz")).stem for file, _ in tables]
    parts, notes = [], [Note(phrase("Each of the {count} files was read as one class.", count=len(tables)))]
    for (file, table), stem, names, has_names in zip(tables, stems, titles, named, strict=True):
        keys = list(map(name_key, names)) if has_names else wanted
        if len(names) != len(wanted) or sorted(keys) != sorted(wanted):
            raise ChoiceNeeded(
                tr(
                    "Each file needs the same columns, but {first} has {want} and {other} has {got}.",
                    first=model_file,
                    want=listed(titles[model]) if named[model] else len(wanted),
                    other=file,
                    got=listed(names) if has_names else len(names),
                ),
                "header",
            )
        indices = range(len(keys)) if keys == wanted else [keys.index(key) for key in wanted]
        parts.append((stem if stems.count(stem) == 1 else file, table, indices))
        own = (*table.notes, *set_aside_notes(table))
        notes += [replace(note, text=joined([f"{file}:", note.text])) for note in own]
    whole = restacked(parts, [field.name for field in model_table.fields], "file", layout, separator)
    return replace(whole, layout=model_table.layout, notes=tuple(notes[:_MAX_NOTES]), of_files=True)
