"""Files as people save them give the right table, or an error that names the cause."""

import io
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from lrhelpers import DataError, read_table
from lrhelpers.tabular.files import grid
from lrhelpers.tabular.places import place_of
from lrhelpers.tabular.reading import read_bytes

HEADER = ["größe", "city", "passed"]
ROWS = [[1.5, "São Paulo", 0], [2.25, "Köln", 1], [-3.0, "Köln", 1], [4.125, "Oslo", 0]]
CLEAN = pd.DataFrame(ROWS, columns=HEADER)
nan = np.nan


@pytest.fixture(autouse=True, params=["python", "auto"])
def string_storage(request):
    """pandas keeps text differently when pyarrow is installed."""
    storage = pd.get_option("mode.string_storage") if request.param == "auto" else request.param
    with pd.option_context("mode.string_storage", storage):
        yield


def read(text, **options):
    return read_bytes(text.encode(), "table.csv", **options)


def lines(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def workbook(*, change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    change(book)
    book.save(content := io.BytesIO())
    return content.getvalue()


def check(table, expected):
    assert_frame_equal(table, pd.DataFrame(pd.DataFrame(expected).to_dict("list")))


def notes(table):
    return " ".join(table.attrs["notes"])


LAYOUTS = {
    "clean": [HEADER, *ROWS],
    "title": [["Results, spring term"], [], HEADER, *ROWS],
    "padded title": [["Results", "", ""], ["", "", ""], HEADER, *ROWS],
    "export details": [["Author", "Ada"], ["Rows", 4], HEADER, *ROWS],
    "comments": [["# made in 2024"], ["# by Ada"], HEADER, *ROWS],
    "group names": [["Inputs", "", "Output"], HEADER, *ROWS],
    "units": [HEADER, ["(m)", "", ""], *ROWS],
    "one unit": [HEADER, ["m", "", "-"], *ROWS],
    "rule": [HEADER, ["-", "-", "-"], *ROWS],
    "empty column": [[row[0], "", *row[1:]] for row in [HEADER, *ROWS]],
    "named empty column": [[*HEADER, "remarks"], *([*row, ""] for row in ROWS)],
    "empty last cells": [HEADER, *([*row, ""] for row in ROWS)],
    "empty last name": [[*HEADER, ""], *ROWS],
    "offset": [[], *(["", *row] for row in [HEADER, *ROWS])],
    "row numbers": [["", *HEADER], *([at, *row] for at, row in enumerate(ROWS))],
    "blank rows": [HEADER, ROWS[0], [], ROWS[1], ["", "", ""], [" "], *ROWS[2:], ["", "", ""]],
    "total and source": [HEADER, *ROWS, ["Total", "", 2], [], ["Source: a survey", "", ""]],
    "padding": [[f" {cell} " for cell in row] for row in [HEADER, *ROWS]],
    "code fence": [["```csv"], HEADER, *ROWS, ["```"]],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("form", [",", ";", "\t", "|", "xlsx"])
def test_layout_does_not_change_the_table(layout, form):
    rows = LAYOUTS[layout]
    content = workbook(Data=rows) if form == "xlsx" else lines(rows, form).encode()
    check(read_bytes(content, "table"), CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("word", ["é", "€", "ÄÖÜß", "“œ”", "Zoë"])
def test_encodings_and_line_ends_of_tiny_files(encoding, end, word):
    content = f"{word},y{end}1,{word}".encode(encoding)
    check(read_bytes(content, "t.csv"), {word: [1], "y": [word]})


def test_an_accent_far_down_decides_the_encoding():
    table = read_bytes(b"x,y\n" + b"1,tea\n" * 50_000 + b"2,caf\xe9\n", "t.csv")
    assert table["y"].iloc[-1] == "café"
    assert "Windows-1252" in notes(table)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hours;passed\n1,5;0\n2,5;1", {"hours": [1.5, 2.5], "passed": [0, 1]}),
        ("sep=;\nx;y\n1,5;0\n2,5;1", {"x": [1.5, 2.5], "y": [0, 1]}),
        ('x,y\n"1,5",0\n"2,5",1', {"x": [1.5, 2.5], "y": [0, 1]}),
        ("x y\n1,5 0\n2,5 1", {"x": [1.5, 2.5], "y": [0, 1]}),
        ("a, b;y\n1,5;0\n2,5;1", {"a, b": [1.5, 2.5], "y": [0, 1]}),
        ("x\ty\n1\t\t0\n22\t1\n3\t\t1", {"x": [1, 22, 3], "y": [0, 1, 1]}),
        ("x\ty\n\t0\n2\t1", {"x": [nan, 2], "y": [0, 1]}),
        ("# x y\n1 2\n3 4\n", {"x": [1, 3], "y": [2, 4]}),
        ('"x" "y"\n"1" 5 "a b"\n"2" 7 "c"\n', {"x": [5, 7], "y": ["a b", "c"]}),
        (",x\n0,5\n1,7", {"x": [5, 7]}),
        ("city\nNew York\nSan Jose", {"city": ["New York", "San Jose"]}),
        ("x\n1.5\n2.5", {"x": [1.5, 2.5]}),
        ("who,2023,2024\nAda,1,2\nBo,3,4", {"who": ["Ada", "Bo"], "2023": [1, 3], "2024": [2, 4]}),
        ("0,1,y\n5,6,1\n7,8,0", {"0": [5, 7], "1": [6, 8], "y": [1, 0]}),
        ("x,x,x_2\n1,2,3", {"x": [1], "x_3": [2], "x_2": [3]}),
        ('"x","y"\n"1",5,0\n"2",7,1', {"x": [5, 7], "y": [0, 1]}),
        ("'x' 'y'\n5 0\n7 1", {"x": [5, 7], "y": [0, 1]}),
        ("NA,EU\n1,2\n3,4", {"NA": [1, 3], "EU": [2, 4]}),
        ("# Source: me\nx y\n1 2\n3 4", {"x": [1, 3], "y": [2, 4]}),
        ("x,y\n<5,<6\n7,8\n9,9", {"x": ["<5", "7", "9"], "y": ["<6", "8", "9"]}),
        ("x,y\n1,2\n3,4\n" + ",\n" * 500, {"x": [1, 3], "y": [2, 4]}),
        ('"a\nb",y\n1,"c,\n""d"""\n2,e', {"a b": [1, 2], "y": ['c,\n"d"', "e"]}),
        ('x,y\n1,5" nail\n2,nut', {"x": [1, 2], "y": ['5" nail', "nut"]}),
        ("x,y\n1,TRUE\n2,false", {"x": [1, 2], "y": [True, False]}),
        ("x,y\n1,e\u0301\xa0a\n2,é a\0", {"x": [1, 2], "y": ["é a", "é a"]}),
        ("k,y\ntotal,1\npart,0\ntotal,1", {"k": ["total", "part", "total"], "y": [1, 0, 1]}),
        ("k,y\n#1,1\n#2,0", {"k": ["#1", "#2"], "y": [1, 0]}),
        ("x,y,z\n1,,\n2,3,4\n5,6,7", {"x": [1, 2, 5], "y": [nan, 3, 6], "z": [nan, 4, 7]}),
        ("d;y\n01.02.2024;1\n03.02.2024;0", {"d": ["01.02.2024", "03.02.2024"], "y": [1, 0]}),
    ],
)
def test_small_files(text, expected):
    check(read(text), expected)


def test_names_are_kept_as_typed():
    table = pd.DataFrame([[1] * 6], columns=["<b>x</b>", "cost $ (US$)", "_x", 'a"b', "#", "年齢"])
    check(read(table.to_csv(index=False)), table)


@pytest.mark.parametrize(
    "text",
    [
        "1.5 0\n2.5 1\n",
        "  1.5 \t 0 \n\n  2.5   1",
        "1,5 0\n2,5 1",
        "1,5;0\n2,5;1",
        "My first data\n\n1.5 0\n2.5 1",
        "# made by a meter\n1.5 0\n2.5 1",
    ],
)
def test_without_a_header_every_row_is_kept(text):
    table = read(text)
    check(table, {"column_1": [1.5, 2.5], "column_2": [0, 1]})
    assert "named 'column_1' and 'column_2'" in notes(table)


def test_a_repeated_label_shows_that_the_first_row_is_data():
    check(read("1,a\n2,a\n3,b"), {"column_1": [1, 2, 3], "column_2": ["a", "a", "b"]})


def test_na_and_none_are_categories_among_words():
    table = read("garage,region\nNone,NA\nSingle,EU")
    check(table, {"garage": ["None", "Single"], "region": ["NA", "EU"]})
    assert "'NA' was kept as a category" in notes(table)


@pytest.mark.parametrize("mark", ["NA", "?", "", "n/a", " NA ", "NULL", "-", "#DIV/0!"])
@pytest.mark.parametrize("before", [0, 1, 300])
def test_marks_are_missing_among_numbers(mark, before):
    table = read("x;y\n" + f"{mark};0\n" * before + f"1,5;1\n{mark};1\n2;0\n")
    np.testing.assert_array_equal(table["x"], [nan] * before + [1.5, nan, 2])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1,234", "0,125"], [1.234, 0.125]),
        (["1.234", "1.234.567"], [1234, 1234567]),
        (["1\u202f234,5", "1'234"], [1234.5, 1234]),
        (["1,23,456", "7"], [123456, 7]),
        (["$1,200.50", "-$3", "4"], [1200.5, -3, 4]),
        (["1,5 €", "2 €"], [1.5, 2]),
        (["12.5%", "50 %"], [0.125, 0.5]),
        (["−2", "(3.5)", "4.5-", "１２"], [-2, -3.5, -4.5, 12]),
        (["1,5E-03", "2"], [0.0015, 2]),
        (["1,5", "2.5"], [1.5, 2.5]),
        (["1" + "0" * 25, "1"], [1e25, 1]),
    ],
)
def test_spellings_of_numbers(cells, expected):
    assert read(lines([["x", "y"], *([cell, 0] for cell in cells)], ";"))["x"].tolist() == expected


@pytest.mark.parametrize("cells", [["$5", "€5"], ["5%", "5"], ["10²", "5"], ["2-", "3"]])
def test_doubtful_numbers_stay_text(cells):
    assert read(lines([["x", "y"], *([cell, 0] for cell in cells)], ";"))["x"].tolist() == cells


@pytest.mark.parametrize("before", [0, 2, 300])
def test_a_typo_stays_beside_numbers_that_python_can_read(before):
    table = read("x;y\n" + "0,5;0\n" * before + "1.5.;1\n1.234,5;0\nNA;1\n2,5;0\n")
    check(table[["x"]], {"x": ["0.5"] * before + ["1.5.", "1234.5", nan, "2.5"]})
    assert "'1.5.' is not a number" in notes(table)


def test_a_typo_beyond_pandas_first_chunk():
    table = read("x,y\n" + "1.50,0\n" * 270_000 + "1.5.,1\n")
    assert table["x"].value_counts().to_dict() == {"1.50": 270_000, "1.5.": 1}


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("before", [0, 300])
def test_thousands_or_decimals_is_asked(mark, before):
    text = "x;y\n" + "7;0\n" * before + f"1{mark}234;1\n"
    with pytest.raises(DataError, match=rf"Line {before + 2} has 1\{mark}234 in column 'x'.*decim"):
        read(text)
    assert read(text, decimal=mark)["x"].iloc[-1] == 1.234
    assert read(text, decimal=".,".replace(mark, ""))["x"].iloc[-1] == 1234


@pytest.mark.parametrize(
    ("text", "x"),
    [
        ("x;y\n1.234;0,5", 1234),
        ("x;y\n1.234;0.5", 1.234),
        ("x,y\n1.234,0", 1.234),
        ('x,y\n"1,234",0', 1234),
        ("x;y\n" + "1.234;0\n" * 300 + "1.234;0,5", 1234),
    ],
)
def test_the_rest_of_the_file_settles_the_decimal_mark(text, x):
    assert read(text)["x"][0] == x


@pytest.mark.parametrize("before", [3, 300])
@pytest.mark.parametrize("separator", ",\t ")
@pytest.mark.parametrize("row", [[1, 2], [1, 2, 3, 4]])
def test_a_ragged_row_is_named(before, separator, row):
    text = lines([["a", "b", "c"], *[[1, 2, 3]] * before, row, [1, 2, 3]], separator)
    with pytest.raises(DataError, match=rf"Line {before + 2} .* {len(row)} values.* 3 columns"):
        read(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,5,0\n2,5,1\n", "Line 2 .* 3 values"),
        ('x,y\n1,a\n2,"b\n3,c\n4,d\n', "Line 3 has a quotation mark"),
        ('x,y\n1,"a\n2,b\n3,"c\n4,d\n', "Line 2 has a quotation mark"),
        ('x,y\n1,a\n2" b,"c\n', "quotation mark"),
        ("hours\n1,5\n2,5\n", "separator=';'"),
        ("x,y\n1 2\n3 4\n5 6\n", "line 1 .* Separate both"),
        ("x,y\ncm,kg\n1,2\n3,4\n", "header=1 or header=2"),
        ("Ada,5,6\nBo,7,8\n", "header=1 .* header=0"),
        ("x,y\n", "no rows of data"),
        ("x,y\n#N/A,#N/A\n", "Every cell"),
        ('x,y\n1,a\n2,"b\n', "Line 3 has a quotation mark"),
        (lines([range(grid.MAX_COLUMNS + 1)] * 2), "2,001 columns"),
    ],
)
def test_doubtful_layouts_are_refused(text, message):
    with pytest.raises(DataError, match=message):
        read(text)


def test_options_settle_doubtful_layouts():
    check(read("hours\n1,5\n2,5\n", separator=";"), {"hours": [1.5, 2.5]})
    check(read("x,y\ncm,kg\n1,2\n3,4\n", header=1), {"x": [1, 3], "y": [2, 4]})
    check(read("x,y\ncm,kg\n1,2\n3,4\n", header=2), {"cm": [1, 3], "kg": [2, 4]})
    check(read("Ada,5\nBo,7\n", header=0), {"column_1": ["Ada", "Bo"], "column_2": [5, 7]})


@pytest.mark.parametrize(
    "option", [{"header": 9}, {"header": -1}, {"separator": "ab"}, {"decimal": ";"}, {"sheet": "A"}]
)
def test_a_bad_option_is_named(option):
    with pytest.raises(DataError, match=next(iter(option))):
        read("x,y\n1,2\n", **option)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf", "empty"),
        (b" \r\n\n", "empty"),
        (b",,\n,,\n", "empty"),
        (bytes(100), "binary"),
        (np.random.default_rng(0).bytes(2000), "binary"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "binary"),
        ("x,y\n1,2".encode("utf-16-le"), "encoding"),
        (b"<!DOCTYPE html>\n<p>a,b</p>\n<p>1,2</p>", "not a table"),
        (b'[{"x": 1, "y": 2},\n{"x": 3, "y": 4}]', "not a table"),
        (b"1," * 1_100_000, "long line"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_table_is_refused(content, message, caplog):
    with pytest.raises(DataError, match=message):
        read_bytes(content, "t.csv")
    assert not caplog.records


def test_notes_say_what_was_decided():
    assert read("Marks\n\nx;y\n1,5;0\n2,5;1\nTotal;1\n").attrs["notes"] == [
        "The columns are separated by semicolons.",
        "Skipped titles, units or notes: 'Marks'.",
        "Skipped a row of totals: 'Total | 1'.",
        "Commas in numbers were read as decimal marks: 1,5 is one and a half.",
    ]


def test_the_one_sheet_with_a_table_is_found():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    content = workbook(About=[["Read me"]], Empty=[], Data=[HEADER, *ROWS], Old=ROWS, change=hide)
    table = read_bytes(memoryview(content), "t.xlsx")
    check(table, CLEAN)
    assert "'Data'" in notes(table)


def test_several_tables_need_a_choice():
    content = workbook(A=[["x", "y"], [1, 2]], B=[HEADER, *ROWS], C=[])
    with pytest.raises(DataError, match=r"\['A', 'B'\].*sheet='A'"):
        read_bytes(content, "t.xlsx")
    with pytest.raises(DataError, match="no sheet 'D'"):
        read_bytes(content, "t.xlsx", sheet="D")
    with pytest.raises(DataError, match="empty"):
        read_bytes(content, "t.xlsx", sheet="C")
    check(read_bytes(content, "t.xlsx", sheet="B"), CLEAN)


def test_stored_numbers_are_certain_and_typed_ones_are_not():
    table = read_bytes(workbook(A=[["x", "y"], [1.234, "0,5"], ["#DIV/0!", "1.000"]]), "t.xlsx")
    check(table, {"x": [1.234, nan], "y": [0.5, 1000]})
    with pytest.raises(DataError, match=r"Row 3 has 76\.690"):
        read_bytes(workbook(A=[[], ["x", "y"], [0.5, "76.690"]]), "t.xlsx")


def test_a_merged_cell_counts_for_all_its_rows():
    rows = [[], ["", "group", "y"], ["", "a", 1], ["", "", 0], ["", "b", 1]]
    content = workbook(A=rows, change=lambda book: book["A"].merge_cells("B3:B4"))
    check(read_bytes(content, "t.xlsx"), {"group": ["a", "a", "b"], "y": [1, 0, 1]})


def test_a_far_cell_is_refused_only_if_it_holds_something():
    def fill(book):
        book["A"]["ZZ20000"] = 1

    def format_only(book):
        book["A"]["ZZ20000"].number_format = "0.0"

    with pytest.raises(DataError, match="column ZZ and row 20000"):
        read_bytes(workbook(A=[HEADER, *ROWS], change=fill), "t.xlsx")
    check(read_bytes(workbook(A=[HEADER, *ROWS], change=format_only), "t.xlsx"), CLEAN)


def test_the_size_limit_counts_what_a_workbook_unpacks_to(monkeypatch):
    content = workbook(A=[HEADER, *ROWS * 100])
    assert sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > 30_000
    monkeypatch.setattr(grid, "MAX_BYTES", 30_000)
    with pytest.raises(DataError, match=r"Unpacked.*too large"):
        read_bytes(content, "t.xlsx")
    with pytest.raises(DataError, match="too large"):
        read("1,2\n" * 10_000)


def test_a_large_file_is_refused_unread(tmp_path, monkeypatch):
    with open(tmp_path / "big.csv", "wb") as file:
        file.truncate(grid.MAX_BYTES + 1)
    monkeypatch.setattr("pathlib.Path.read_bytes", None)
    with pytest.raises(DataError, match="limit is 200 MB"):
        read_table(tmp_path / "big.csv")


def test_paths_as_people_paste_them(tmp_path, monkeypatch):
    file = tmp_path / "my data.CSV"
    file.write_text("x;y\n1;2\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    for path in (file, f' "{file}"\n', "~/my data.CSV", r"~/my\ data.CSV", file.as_uri()):
        check(read_table(path), {"x": [1], "y": [2]})


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("absent.csv", "no file 'absent.csv' in the folder"),
        (".", "a folder"),
        ("", "empty"),
        ("https://example.invalid/t.csv", "Download"),
        ("C:\tables\new.csv", "put an r"),
        (None, "needs a file's path"),
    ],
)
def test_a_wrong_path_is_explained(path, message):
    with pytest.raises(DataError, match=message):
        read_table(path)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.lists(st.sampled_from([*',;\t "#-.\n\n\n', "1", "234", "a", "NA", "Total"]), max_size=25))
def test_any_text_gives_a_table_or_a_data_error(pieces):
    with suppress(DataError):
        assert read("".join(pieces)).size


@pytest.mark.parametrize("separator", [",", ";", "  "])
def test_a_file_parsed_in_pieces_gives_the_same_table(separator, monkeypatch):
    """The last rows change each column's type, which no earlier piece can know."""
    rows = [[k, k, k, k, "a", 2**62] for k in range(300)]
    rows += [["NA", 0.5, "True", "1O", "b", 2**63 + 1]] * 40
    content = "\n".join(separator.join(map(str, row)) for row in ["uvwxyz", *rows]).encode()
    whole = read_bytes(content, "table.csv")
    monkeypatch.setattr("lrhelpers.tabular.files.text._PIECE", 20)
    pieced = read_bytes(content, "table.csv")
    assert_frame_equal(pieced, whole, check_exact=True)
    assert len(pieced) == 340 and pieced.attrs == whole.attrs


@pytest.fixture(params=[3, 11, 50, 350_000])
def pieces(request, monkeypatch):
    """Puts the cuts between pieces in many places, such as inside a cell of several lines."""
    monkeypatch.setattr("lrhelpers.tabular.files.text._PIECE", request.param)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_odd_rows_among_plain_ones_keep_their_cells_and_lines(pieces, end):
    rows = ["1,a", "", '2,"b\n7,c\n\n8,d"', "3,e,", '4,5" f', "\xa0,\t", '5,"g,h"', ",", "6,年"]
    table = read("\n".join(["x,y", *rows * 9]).replace("\n", end))
    labels = ["a", "b\n7,c\n\n8,d", "e", '5" f', "g,h", "年"]
    check(table, {"x": [1, 2, 3, 4, 5, 6] * 9, "y": labels * 9})
    assert place_of(table["x"], 53) == "line 82 of 'table.csv'"


@pytest.mark.parametrize("row", ["1", "1,a,b", '"1,a"', '1,5" a,6" b', '1,"a"b,c'])
@pytest.mark.parametrize("above", ['1,"a\nb"\n\n', '1,"a,b"\n1,a\n1,b\n'])
def test_a_ragged_row_is_found_below_odd_rows_or_plain_ones(pieces, above, row):
    with pytest.raises(DataError, match=r"Line 25[45] .* 2 columns"):
        read(f"x,y\n{above}" + "2,c\n" * 250 + f"{row}\n3,d\n4,e\n")


def test_a_row_of_wide_spaces_among_plain_ones_is_blank(pieces):
    check(read("x,y\n" + "2,c\n" * 250 + "\xa0,\u3000\n2,c\n"), {"x": [2] * 251, "y": "c"})


@pytest.mark.parametrize("label", ["007", "1.50", "TRUE", "9" * 25])
def test_labels_are_kept_as_typed_where_a_piece_has_no_words(pieces, label):
    labels = ["a", "b"] * 100 + [label] * 40
    check(read(lines([["x", "y"], *([1, cell] for cell in labels)])), {"x": 1, "y": labels})


def test_line_ends_may_be_mixed():
    check(read("x,y\r\n1,a\r2,b\n3,c\r\n"), {"x": [1, 2, 3], "y": ["a", "b", "c"]})


def test_a_point_below_whole_numbers_with_gaps_is_still_asked_about():
    text = "x;y\n;0\n" + "7;1\n" * 300
    check(read(text), {"x": [nan] + [7] * 300, "y": [0] + [1] * 300})
    with pytest.raises(DataError, match=r"Line 303 has 1\.000"):
        read(text + "1.000;1\n")


def test_repeated_labels_may_differ_from_piece_to_piece(pieces):
    labels = ["b", "a"] * 100 + ["c", " a", "#N/A"] * 30 + ["01", "1"] * 30
    table = read(lines([["x", "y"], *([1, cell] for cell in labels)]))
    check(table, {"x": 1, "y": [nan if cell == "#N/A" else cell.strip() for cell in labels]})


def test_quoted_na_is_a_label_in_every_piece(pieces):
    table = read('"x","y"\n' + '1,"EU"\n2,"NA"\n3,NA\n' * 90)
    check(table, {"x": [1, 2, 3] * 90, "y": ["EU", "NA", nan] * 90})


@pytest.mark.parametrize(
    "cells",
    [["b", "", "a ", "a"], ["a", "b"], ["$2", "NA", "$1", "$2.0"], ["$2", "$1"], ["TRUE", "false"]],
)
def test_a_converted_column_is_traced_until_it_is_edited(cells):
    column = read(lines([["x", "y"], *([1, cell] for cell in cells * 9)]))["y"].copy()
    assert place_of(column, 3) == "line 5 of 'table.csv'"
    column[1] = column[0]
    assert place_of(column, 3) is None


@pytest.mark.parametrize(("points", "expected"), [(3, 1.5), (4, "1,5"), (9, "1,5")])
def test_commas_are_lists_only_if_more_columns_have_points(points, expected):
    row = ["2.5"] * points + ["1,5"] * 3
    table = read(lines([[f"x{at}" for at in range(len(row))], row, row], "\t"))
    assert table.iloc[0, -1] == expected


def test_an_accent_that_starts_a_cell_stays_in_it():
    check(read("x,y\n1,e\n2,\u0301a\n3, 年 \n"), {"x": [1, 2, 3], "y": ["e", "\u0301a", "年"]})
