"""What the names in a table say about its columns and rows."""

import re
from functools import lru_cache

from ..base.typed_numbers import clean_text

CERTAIN, LIKELY = 2, 1

_LABELS = (
    "class(es)?|labels?|species|类别|類別|分类|标签|種類|种类|品种|类"
    "|klasse|classe|clase|класс|espèce|especie|クラス"
)
_OFTEN_LABELS = (
    "targets?|y|groups?|category|type|kind|variety|cultivar|outcome|diagnosis|survived|cluster|gnd|lbl|ω"
    "|类型|组|组别|分组|gruppe|groupe|grupo|art"
)
_IDS = (
    r"id|idx|index|no|nr|num|number|n°|#|№|rows?|rownames|row (number|no|num|names?)|obs|observation"
    r"|case|serial"
    r"|sample|subject|patient|(sample|subject|case|serial|s) (no|number|code number|num)"
    r"|unnamed 0|index level 0"
    r"|.* id|id .*|.*(序号|编号|学号|行号)|样本号?"
)
_DATES = "year|date|timestamp|年|年份|日期|jahr|année|año"
_TOTALS = "(grand |sub ?)?totals?|sum|summe|gesamt|合计|总计"
_SUMMARIES = f"{_TOTALS}|mean|average|avg|median|std|stdev|sd|平均值?|均值"
_ANSWERS = "yes|no|y|n|true|false|pos(itive)?|neg(ative)?|是|否|好|坏|阳性|阴性"
_UNITS = (
    r"[(\[].*[)\]]|[-:=—]+|units?|单位|[kcdmµμn]?(m|g|l|s|v|a|w|hz|pa|mol)[23²³]?(/\w+)?|%|°[cf]?|in|ft|lbs?|h|min"
    r"|years?|days?|usd|eur|pcs|count|text"
    r"|numeric|number|real|float|double|int(eger)?|string|continuous|discrete|nominal|categorical"
)


def label_strength(name: str) -> int:
    """CERTAIN, LIKELY or 0."""
    words = _words(name)
    if re.fullmatch(f"({_LABELS})( ?(id|name|no|label|code|号|编号|名称|标签))?", words):
        return CERTAIN
    return LIKELY if re.search(rf"\b({_LABELS})\b|类别|^({_OFTEN_LABELS})( id| name| train)?$", words) else 0


def is_id(name: str) -> bool:
    return bool(re.fullmatch(_IDS, _words(name)))


def is_date(name: str) -> bool:
    return bool(re.fullmatch(_DATES, _words(name)))


def is_summary(text: str) -> bool:
    return bool(re.fullmatch(_SUMMARIES, _words(text)))


def is_total(text: str) -> bool:
    return bool(re.fullmatch(_TOTALS, _words(text)))


def is_answer(text: str) -> bool:
    return bool(re.fullmatch(_ANSWERS, _words(text)))


def is_unit(text: str) -> bool:
    return bool(re.fullmatch(_UNITS, text.casefold()))


def is_class_name(name: str) -> bool:
    return bool(re.fullmatch(r"(w|ω|omega|class|group|类别?) ?\d+", _words(name)))


def names_features(name: str) -> bool:
    return bool(
        re.search(r"\b(features?|columns?|var(iable)?s?|header|names)\b", _words(name))
    ) and not re.search(r"\b(target|class|label)", _words(name))


@lru_cache(maxsize=4096)  # each name is asked about many times
def _words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", clean_text(name[:100]))
    return " ".join(re.sub(r"[_.:\-]", " ", spaced).casefold().split())
