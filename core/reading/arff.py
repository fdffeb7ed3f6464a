"""Weka's ARFF. SciPy's reader refuses string attributes and non-ASCII labels, and loses line numbers."""

import re
from dataclasses import replace

from ..base.errors import LabError
from ..base.language import tr
from ..base.progress import Progress
from .delimited import read_delimited
from .dialect import Dialect
from .sheet import Column, Sheet

_DATA = re.compile(rb"(?im)^[ \t]*@data\b.*$")
_ATTRIBUTE = re.compile(r"""(?im)^[ \t]*@attribute\s+(?:'([^'\n]*)'|"([^"\n]*)"|([^\s{]+))\s*(\{)?""")


def is_arff(head: bytes) -> bool:
    return bool(re.search(rb"(?im)^[ \t]*@(relation|attribute)\s", head))


def read_arff(name: str, data: bytes, progress: Progress, verbatim: bool) -> Sheet:
    start = _DATA.search(data)
    if start is None:
        raise LabError(tr("This ARFF file has no @data line."))
    attributes = _ATTRIBUTE.findall(data[: start.start()].decode())
    body = re.sub(rb"(?m)^[ \t]*%.*$", b"", data[start.end() :])
    if re.search(rb"(?m)^[ \t]*\{", body):
        raise LabError(tr("Sparse ARFF is not supported. Save the data as ordinary ARFF or CSV."))
    dialect = Dialect(",", "'" if b"'" in body else '"') if b"," in body else None
    sheet = read_delimited(name, body, progress, verbatim, dialect)
    found = dict(zip(sheet.positions, sheet.columns, strict=True))
    width = max([len(attributes), *found])
    columns = [found.get(position) or Column.empty(len(sheet.lines)) for position in range(1, width + 1)]
    names = ["".join(attribute[:3]) for attribute in attributes] + [""] * (width - len(attributes))
    named = Sheet.of(name, columns, sheet.lines + data.count(b"\n", 0, start.end()), names)
    # By Weka's convention, a nominal last attribute is the class.
    label = len(attributes) if attributes and attributes[-1][3] else None
    return replace(named, label=label, separator=sheet.separator)
