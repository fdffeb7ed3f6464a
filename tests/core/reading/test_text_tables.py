"""Text as people save it gives the same samples as a clean file."""

import re
from dataclasses import replace

import numpy as np
import pytest

from mahalanobis_lab.core.base.errors import Cancelled, LabError
from mahalanobis_lab.core.base.language import set_language
from mahalanobis_lab.core.reading import delimited
from mahalanobis_lab.core.reading.files import TextOptions, read_file, read_paths, read_text
from mahalanobis_lab.core.reading.preview import Preview, open_data
from mahalanobis_lab.core.scene.cautions import data_notes
from mahalanobis_lab.core.scene.fitting import fit_scene


def each_line(change):
    return lambda text: "".join(f"{change(line)}\n" for line in text.splitlines())


def headless(text):
    return text.partition("\n")[2]


def _numbers(text):
    return np.loadtxt(text.splitlines()[1:], delimiter=",", usecols=(0, 1, 2))


def decimal_commas(separator):
    return lambda text: text.replace(",", separator).replace(".", ",")


SAME = {
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "doubled tabs": lambda text: text.replace(",", "\t").replace("\t-", "\t\t-"),
    "aligned": each_line(lambda line: "".join(cell.rjust(9) for cell in line.split(","))),
    "tabs and spaces": each_line(lambda line: line.replace(",", "\t", 1).replace(",", " ")),
    "full-width commas": lambda text: text.replace(",", "，"),
    "markdown": lambda text: each_line(lambda line: f"| {line.replace(',', ' | ')} |")(
        text.replace("class\n", "class\n---,---,---,---\n")
    ),
    "stray spaces": lambda text: text.replace(",", " , "),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no header": headless,
    "label first": each_line(lambda line: ",".join(np.roll(line.split(","), 1))),
    "title": lambda text: f"My flowers, spring 2024\n\n{text}",
    "title without header": lambda text: f"My flowers\n{headless(text)}",
    "details": lambda text: f"Samples:,18\nOperator,Li\n\n{text}",
    "comments": lambda text: "# made by hand, 2024\n" + text.replace(",a\n", ",a\n# 1,2,3,d\n", 1),
    "numpy header": lambda text: "# " + text.replace(",", " "),
    "units": lambda text: text.replace("class\n", "class\ncm,kg,(s),\n"),
    "types and flags": lambda text: text.replace("class\n", "class\nc,c,c,d\n,,,class\n"),
    "types in words": lambda text: text.replace("class\n", "class\nfloat,numeric,real,a b c\n"),
    "survey export": lambda text: text.replace(
        "class\n",
        "class\nHow long is it?,How wide is it?,How deep is it?,Which class is it in?\n"
        "{ImportId:Q1},{ImportId:Q2},{ImportId:Q3},{ImportId:Q4}\n",
    ),
    "means": lambda text: text + ",".join(f"{m:.2f}" for m in _numbers(text).mean(axis=0)) + ",Average\n",
    "group names": lambda text: f"Size,,,Result\n{text}",
    "empty rows and columns": lambda text: (
        ",,\n" + each_line(lambda line: f",{line.replace(',', ',,', 1)},\n")(text)
    ),
    "totals": lambda text: f"{text}1,2,3,Total\n",
    "footer": lambda text: f"{text}\nSource: my notes\n",
    "repeated header": lambda text: f"{text}x1,x2,x3,class\n",
    "quoted": each_line(lambda line: '"' + line.replace(",", '","') + '"'),
    "spaced quotes": each_line(lambda line: '"' + line.replace(",", '", "') + '"'),
    "sep line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "decimal commas": decimal_commas(";"),
    "decimal commas, no header": lambda text: decimal_commas(";")(headless(text)),
    "decimal commas in spaces": decimal_commas(" "),
    "decimal commas in tabs": decimal_commas("\t"),
    "quoted decimal commas": lambda text: re.sub(r"(-?\d+)\.(\d+)", r'"\1,\2"', text),
    "typographic minus": lambda text: text.replace("-", "−"),
    "accountants' minus": lambda text: re.sub(r"-([\d.]+)", r"(\1)", text),
    "full-width digits": lambda text: text.replace(".1", "．１").replace("4", "４"),
    "row numbers": lambda text: "".join(f"{n or 'No.'},{line}\n" for n, line in enumerate(text.splitlines())),
    "unnamed row numbers": lambda text: "".join(
        f"{n},{line}\n" for n, line in enumerate(headless(text).splitlines(), 1)
    ),
    "R row names": lambda text: "".join(
        f'"{n}" ' * bool(n) + line.replace(",", " ") + "\n" for n, line in enumerate(text.splitlines())
    ),
    "merged labels": lambda text: re.sub(
        r",([abc])\n", lambda m: m[0] if text.find(m[0]) == m.start() else ",\n", text
    ),
    "sideways": lambda text: "\n".join(
        map(",".join, zip(*(r.split(",") for r in text.splitlines()), strict=True))
    ),
}


@pytest.mark.parametrize("form", SAME)
def test_form_gives_the_same_samples(form, sample, preview):
    sample.check(preview(SAME[form](sample.text())))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8-sig", ("café", "山鸢尾", "🌸")),
        ("utf-16", ("café", "山鸢尾", "🌸")),
        ("gbk", ("变色鸢尾", "山鸢尾", "维吉尼亚鸢尾")),
        ("cp1252", ("café", "größer", "été")),
    ],
)
def test_encodings(encoding, names, sample, preview):
    text = re.sub(r",([abc])\n", lambda match: f",{names['abc'.index(match[1])]}\n", sample.text())
    sample.check(preview(text.encode(encoding)), names)


@pytest.mark.parametrize(
    ("written", "named"),
    [("utf-16-le", "utf-16"), ("utf-16", "UTF16"), ("utf-32-le", "utf-32"), ("gbk", "gb18030")],
)
def test_a_named_encoding_reads_a_long_file_with_or_without_its_mark(written, named, tmp_path):
    path = tmp_path / "data.csv"
    path.write_bytes(("x,class\r\n" + "1.5,山鸢尾\r\n2.5,变色鸢尾\r\n" * 30_000).encode(written))
    classes = Preview(read_paths([path], TextOptions(encoding=named))).scene().data.classes
    assert {part.name: len(part.values) for part in classes} == {"山鸢尾": 30_000, "变色鸢尾": 30_000}


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize("shift", range(3))
def test_chinese_labels_that_begin_after_megabytes_of_ascii(encoding, shift, preview):
    rows = "1.5,setosa\n2.5,setosa\n" * 160_000 + "3.5,变色鸢尾\n4.5,维吉尼亚鸢尾\n" * 120_000
    shown = preview(f"x{'x' * shift},class\n{rows}".encode(encoding))
    assert set(shown.scene().data.names) == {"setosa", "变色鸢尾", "维吉尼亚鸢尾"}


@pytest.mark.parametrize("setting", ["program", "system", None])
def test_short_chinese_labels_follow_the_users_language(setting, preview, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LANG"):
        monkeypatch.delenv(name, raising=False)
    if setting == "program":
        set_language("zh")
    elif setting == "system":
        monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    text = "h,class\n" + "".join(f"{150 + n}.5,{'男女'[n % 2]}\n" for n in range(20))
    shown = preview(text.encode("gbk"))
    assert shown.notes[0].setting == "encoding" and shown.source.options.encoding in shown.notes[0].text
    names = {
        label.encode("gbk").decode("gbk" if setting else shown.source.options.encoding) for label in "男女"
    }
    assert set(shown.scene().data.names) == names


@pytest.mark.parametrize("place", [3, -1])
def test_a_row_rated_average_is_a_sample(place, sample, preview):
    ratings = ["rating", *["Good", "Poor"] * 9]
    ratings[place] = "Average"
    sample.check(preview("\n".join(map(",".join, zip(ratings, sample.lines(), strict=True)))))


def test_notes_follow_a_change_of_language(sample, preview):
    scene = preview(sample.text() + "1,oops,3,a\n").scene().with_settings(scale="zscore")
    assert fit_scene(scene).scaling.names[0] == "x1 (z-score)"
    set_language("zh")
    assert not re.search(
        "z-score|skipped|Line|number",
        " ".join([*data_notes(scene, fit_scene(scene)), *fit_scene(scene).scaling.names]),
    )


def test_pasted_text(sample):
    sample.check(Preview(read_text(sample.text("\t"))))


def test_a_bad_cell_drops_its_row_only_while_its_column_is_used(sample, preview):
    lines = sample.lines()
    lines[2], lines[8], lines[9], lines[14] = "1,oops,3,a", "1,NA,3,b", "1,1e200,3,b", "1,2,3,"
    lines.insert(4, "")
    shown = preview("\n".join(lines))
    assert list(shown.skipped) == [
        (3, "x2 is “oops”, not a number."),
        (10, "x2 is missing."),
        (11, "x2 is “1e200”, beyond ±1e100."),
        (16, "It has no label."),
    ]
    assert [row.line for row in shown.rows() if row.skipped] == [3, 10, 11, 16]
    scene = shown.scene()
    assert fit_scene(scene).counts == [5, 4, 5] == [info.count for info in shown.classes]
    assert "Line 3: x2 is “oops”" in scene.data.notes[0]
    assert fit_scene(replace(scene, columns=(0, 2))).counts == [6, 6, 5]
    assert [row.line for row in preview("\n".join(lines), features=("x1", "3")).skipped] == [16]


def test_a_bad_first_row_is_not_taken_for_a_header(sample, preview):
    shown = preview("oops,2,3,a\n" + sample.text(header=False))
    assert [row.line for row in shown.skipped] == [1]
    sample.check(shown)


@pytest.mark.parametrize(("separator", "row", "word"), [(",", "1,5,2,3,a", "more"), (" ", "1 2 a", "fewer")])
def test_a_row_of_the_wrong_length_is_reported(separator, row, word, sample, preview):
    shown = preview(sample.text(separator) + row)
    assert list(shown.skipped) == [(20, f"It has {word} cells than the table has columns.")]
    sample.check(shown)


def test_lines_stay_right_across_blocks_quotes_and_blanks(monkeypatch, preview):
    monkeypatch.setattr(delimited, "_HEAD_BYTES", 100)
    monkeypatch.setattr(delimited, "_BLOCK_BYTES", 70)
    text, lines = "x,note,class\n", []
    for row in range(200):
        lines.append(text.count("\n") + 1)
        note = {0: '"two\nlines"', 1: '"a, b"'}.get(row % 17, '5" tall' if row == 99 else "")
        text += f"{row}.5,{note},a\n" + "\n" * (row % 7 == 0)
    (only,) = preview(text).scene().data.classes
    assert only.lines.tolist() == lines
    assert only.values[:, 0].tolist() == [row + 0.5 for row in range(200)]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "1,200", "3.5"], [1234.5, 1200, 3.5]),
        (["1.234,5", "1.200", "3,5"], [1234.5, 1200, 3.5]),
        (["1 234,5", "1,200", "3"], [1234.5, 1.2, 3]),
        (["1.234", "2.345", "3.456", "4,5"], [1.234, 2.345, 3.456, 4.5]),
        (["0,125", "1,250", "2,000"], [0.125, 1.25, 2]),
        (["1.5D+02", "2.5-", "$3"], [150, -2.5, 3]),
        (["10%", "12.5%", "3%"], [10, 12.5, 3]),
    ],
)
def test_spellings(cells, values, preview):
    scene = preview("x\tclass\n" + "".join(f"{cell}\ta\n" for cell in cells)).scene()
    assert scene.data.classes[0].values[:, 0].tolist() == values


def test_an_unclear_comma_is_asked_about(preview):
    text = "x\ty\n1,234\t5\n2,500\t7\n"
    unclear = preview(text)
    assert (unclear.problem.setting, len(unclear.rows())) == ("decimal", 2)
    with pytest.raises(LabError, match=r"Line 2, x: “1,234” could mean 1\.234 or 1234"):
        unclear.scene()
    assert preview(text, decimal="comma").scene().data.classes[0].values[0, 0] == 1.234
    assert preview(text, decimal="point").scene().data.classes[0].values[0, 0] == 1234


def test_commas_in_both_roles_are_refused(sample, preview):
    assert "decimal mark" in str(preview(sample.text().replace(".", ",")).problem)


@pytest.mark.parametrize("names", [("400", "410", "420"), ("0", "1", "2")])
def test_numbers_as_names(names, sample, preview):
    sample.check(preview(sample.text().replace("x1,x2,x3", ",".join(names))), features=names)


def test_the_header_can_be_chosen(sample, preview):
    text = "7,8,9,10\n" + sample.text(header=False)
    sample.check(preview(text, header=1), features=("7", "8", "9"))
    assert preview(text, header=0).row_count == 19
    assert preview(text, header=99).problem.setting == "header"


def test_aligned_names_may_hold_spaces(sample, preview):
    text = sample.text("   ").replace("x1", "leaf size").replace(" c\n", " c minor\n")
    sample.check(preview(text), ("a", "b", "c minor"), ("leaf size", "x2", "x3"))


@pytest.mark.parametrize(
    ("header", "separator", "names"),
    [
        (",ω1,,,ω2,,,ω3,,\nsample" + ",x1,x2,x3" * 3, ",", ("ω1", "ω2", "ω3")),
        ("w1 w2 w3\nsample" + " x1 x2 x3" * 3, " ", ("w1", "w2", "w3")),
        ("sample" + "\tx1\tx2\tx3" * 3, "\t", "123"),
        ("no," + ",".join(f"w{k}_x{j}" for k in "123" for j in "123"), ",", ("w1", "w2", "w3")),
        (",a,,,b,,,c,,", ",", "abc"),
    ],
)
def test_classes_side_by_side(header, separator, names, sample, preview):
    rows = np.hstack(np.split(sample.X, 3)).tolist()
    body = "\n".join(separator.join(map(str, [number, *row])) for number, row in enumerate(rows, 1))
    shown = preview(f"{header}\n{body}")
    sample.check(shown, names)
    assert shown.layout.side_by_side == 3


def test_side_by_side_can_be_chosen_and_classes_may_differ_in_size(sample, preview):
    text = "\n".join(",".join(map(str, row)) for row in np.hstack(np.split(sample.X, 3)).tolist())
    assert preview(text).scene().data.names == ("all",)
    sample.check(preview(text, side_by_side=3), "123")
    assert fit_scene(preview(text + "\n,,,1,2,3,,,", side_by_side=3).scene()).counts == [6, 7, 6]
    assert preview(text, side_by_side=5).problem.setting == "side-by-side"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no data"),
        ("x,y\n", "no rows"),
        ("a,b\nc,d\n", "numbers"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "not delimited"),
    ],
)
def test_refusals(content, message, preview):
    with pytest.raises(LabError, match=message):
        preview(content).scene()


def test_line_ends_are_judged_alike_wherever_a_file_is_cut(monkeypatch):
    chance, verdicts = np.random.default_rng(0), set()
    for size in chance.integers(1, 9, 300).tolist():
        monkeypatch.setattr(delimited, "_HEAD_BYTES", size)
        data = "".join(chance.choice(["1,2", "\n", "\r\n", "\r"], 20, p=[0.47, 0.25, 0.25, 0.03])).encode()
        verdicts.add(lone := b"\r" in data.replace(b"\r\n", b""))
        assert delimited.has_lone_return(data) == lone
        assert delimited._line_ends(data) == data.count(b"\n")
    assert verdicts == {False, True}


def test_progress_rises_and_can_cancel(tmp_path, monkeypatch, sample):
    monkeypatch.setattr(delimited, "_HEAD_BYTES", 50)
    monkeypatch.setattr(delimited, "_BLOCK_BYTES", 50)
    path = tmp_path / "data.csv"
    path.write_text(sample.text())
    seen = []
    open_data(path, progress=seen.append)
    assert len(seen) > 5 and seen == sorted(seen) and 0 <= seen[0] < seen[-1] <= 1

    def cancel(fraction):
        raise Cancelled

    with pytest.raises(Cancelled):
        read_file(path, cancel)


@pytest.mark.parametrize(
    ("text", "features", "counts"),
    [
        ("x\n1,5\n2,5\n3,25", ("x",), {"all": 3}),
        ("1,5 a\n2,5 a\n3,5 b\n4,25 b", ("x1",), {"a": 2, "b": 2}),
        ("x class\n1.5 I. setosa\n2 I. setosa\n3 other", ("x",), {"I. setosa": 2, "other": 1}),
        ("leaf size leaf mass class\n1.5 2 a\n2 3 a", ("x1", "x2"), {"a": 2}),
        (
            "1.5,2,class A\n2.5,3,class B\n3.1,5,class B\n4,4,class B",
            ("x1", "x2"),
            {"class A": 1, "class B": 3},
        ),
        ("Samples,2\n\nlabel,x\na,1.5\na,2.5", ("x",), {"a": 2}),
        ("x,class\n1.5,\n2,", ("x",), {"all": 2}),
        ("x,class\n1.5,ａ\n2,a\0", ("x",), {"a": 2}),
    ],
)
def test_small_tables(text, features, counts):
    shown = Preview(read_text(text))
    assert shown.scene().features == features
    assert {info.name: info.count for info in shown.classes} == counts


def test_labels_keep_their_spelling_beside_varied_numbers_in_every_block(preview):
    rows = "".join(f"{n}.25,{n % 977}.5,{('1.1', '1.10', '1.2')[n % 3]}\n" for n in range(300_000))
    data = preview(f"a,b,class\n{rows}").scene().data
    assert {part.name: len(part.values) for part in data.classes} == dict.fromkeys(
        ("1.1", "1.10", "1.2"), 100_000
    )
