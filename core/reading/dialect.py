"""Which separator and quote a text uses."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from ..errors import LabError
from ..language import tr

_WIDE_GAP = r"[ \t]{2,}|\t"
_GAP = "[ \t\xa0\u3000]+"
_FULL_WIDTH = {"，": ",", "；": ";"}


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str = '"'
    gap: str = ""  # a pattern that stands for the separator


def dialect_for(separator: str) -> Dialect:
    if separator == " ":
        return Dialect(" ", gap=_GAP)
    if separator in _FULL_WIDTH:
        return Dialect(_FULL_WIDTH[separator], gap=separator)
    if len(separator.encode()) != 1 or separator in '"\r\n':
        raise LabError(tr("“{text}” cannot be a separator.", text=separator))
    return Dialect(separator)


def sniffed(head: list[str]) -> Dialect:
    import clevercsv  # takes a tenth of a second

    if head and (stated := re.fullmatch(r'"?sep=([,;|\t])"?\W*', head[0])):
        return Dialect(stated[1])
    # Titles and comments are prose, so the sample is taken from further down.
    body = [line for line in head if not re.match(r"\s*(#|%|//|```)", line)] or head
    body = body[len(body) // 3 :][-30:]
    if not body:
        return Dialect(",")
    sample = [re.sub(r" +", " ", line.strip(" "))[:600] for line in body]
    found = clevercsv.Sniffer().sniff("\n".join(sample) + "\n", delimiters=[*",;\t| ", *_FULL_WIDTH])
    separator = (found and found.delimiter) or "\t"

    def most(pattern: str) -> bool:
        return 2 * sum(bool(re.search(pattern, line)) for line in sample) > len(sample)

    # The sniffer does not know that a comma inside a number may be its decimal mark.
    if separator in ", " and most(r"[0-9] ?; ?\S|\S ?; ?[-+]?[0-9]"):
        separator = ";"
    elif separator == "," and most(r"[0-9]\t|\t[-+]?[0-9]") and not most(r",\t|\t,"):
        separator = "\t"
    elif separator == "," and most(r"(^| )[-+]?[0-9]+,[0-9]+ [^ ,]| [-+]?[0-9]+,[0-9]+$") and not most(", "):
        separator = " "
    elif separator == "," and re.fullmatch(r"[^\W\d]\w*", head[0]) and most(r"^[-+]?[0-9]+,[0-9]+$"):
        separator = ";"  # one name, so one column
    elif separator == " " and most(r"[0-9] ?, "):
        separator = ","
    elif separator == " " and most(r"\S\t") and not most(r"[0-9] [-+]?[0-9]"):
        separator = "\t"
    elif separator == "\t" and most(r"[0-9]\.[0-9]+ [-+]?[0-9]+\.[0-9]"):
        separator = " "
    if separator == " " and _has_aligned_phrases(head[-len(body) * 2 :]):
        return Dialect("\t", gap=_WIDE_GAP)
    return replace(dialect_for(separator), quote="'" if most(r"(^|[,;\s])'[^']+'([,;\s]|$)") else '"')


def _has_aligned_phrases(lines: list[str]) -> bool:
    """Whether wide gaps separate the columns, while single spaces stand within names."""
    rows = [re.split(_WIDE_GAP, line.strip()) for line in lines]
    usual = commonest([len(row) for row in rows])
    cells = [cell for row in rows if len(row) == usual for cell in row if " " in cell]
    return (
        usual > 1
        and bool(cells)
        and not any(re.search(r"(^| )[-+]?[0-9.,]+ |[0-9]\.[0-9]", cell) for cell in cells)
    )


def commonest(counts: list[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count), default=1)
