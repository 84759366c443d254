"""Data is dropped or reinterpreted only on proof. Otherwise the reader asks, with a cure."""

import io
import random
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from lrhelpers import DataError, read_table
from lrhelpers.tabular.places import place_of
from lrhelpers.tabular.questions import Question
from lrhelpers.tabular.reading import read_bytes


def read(text, **options):
    return read_bytes(text.encode(), "t.csv", **options)


def outcomes(text, **options):
    """The table, or every table that answering the questions leads to."""
    try:
        return [read(text, **options)]
    except Question as question:
        assert question.keyword not in options
        assert f"{question.keyword}=" in str(question)
        tables = []
        for value in question.choices.values():
            try:
                tables += outcomes(text, **options, **{question.keyword: value})
            except DataError as error:
                assert not isinstance(error, Question)
        return tables


def sheet(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    ("text", "separator", "decimal"),
    [
        ("age,sex,smoker,site\n" + "30,f,yes,Site 1\n41,m,no,Site 2\n" * 20, ",", "."),
        ("age,sex,smoker,site name\n" + "30,f,yes,Site 1\n41,m,no,Site 2\n" * 20, ",", "."),
        ("sex;passed;height\n" + "f;yes;1,65\nm;no;1,8\n" * 20, ";", ","),
        ("sex;height, m\n" + "f;1,65\nm;1,8\n" * 20, ";", ","),
        ("ward\tage\tdose\tnote\n" + "Ward 1\t30\t2.5\t\n" * 40 + "Ward 2\t3\t1.5\tx\n", "\t", "."),
        ("tags,y\n" + "a;b,0\nc;d,1\n" * 20, ",", "."),
        ("a b c\n1  3\n4 5 6\n 8 9\n", " ", "."),
        ("depth\n1,5\n2,25\n3,75\n", ";", ","),
        ("male,inf,age\nmale,1.5,30\nfemale,2.5,41\n", ",", "."),
        ("surgery,age,y\npartial,50,0\nradical,61,1\npartial,44,0\ntotal,70,1\n", ",", "."),
        ("surgery,y\npartial,0\nradical,1\ntotal,1\n", ",", "."),
        (
            "id,lead,zinc,water\nS1,ND,ND,safe\nS2,1.5,2,safe\nS3,2.5,4,foul\nS4,3,1,foul\n",
            ",",
            ".",
        ),
        ("lead,zinc\nND,ND\n1.5,2\n2.5,4\n3,1\n", ",", "."),
        ('x,z,sources\n1.5,0.5,3\n2.5,1.5,"18,19"\n3.5,2.5,4\n', ",", "."),
        ("name,x,y\nAda,1,0\nBo,2,1\nCy Young,,\n", ",", "."),
        ('picks,y\n"1,2",0\n3,1\n4,1\n"1,2,3",0\n', ",", "."),
    ],
)
def test_plain_files_are_read_as_written(text, separator, decimal):
    assert_frame_equal(read(text), pd.read_csv(io.StringIO(text), sep=separator, decimal=decimal))


@pytest.mark.parametrize(
    ("text", "keyword", "answer", "shape"),
    [
        ("red,small,keep\nblue,large,drop\n" * 6, "header", 0, (12, 3)),
        ("S1,ND,ND,safe\nS2,1,2,safe\nS3,3,4,foul\n", "header", 0, (3, 4)),
        ("id,lead,zinc\nS1,ND,trace\nS2,1,2\nS3,3,4\nS4,5,6\n", "header", 1, (4, 3)),
        ("name,,city\nAda,red,Oslo\nBo,blue,Rome\n", "header", 1, (2, 3)),
        ("Author,Ada\n\nx,y\n1,0\n2,1\n", "header", 3, (2, 2)),
        ("My first data\n1.5,0\n2.5,1\n", "header", 0, (2, 2)),
        ("a;b,y\nc;d,0\ne;f,1\n", "separator", ",", (2, 2)),
        ("full name\nAda King\nBo Lee\n", "separator", ",", (2, 1)),
        ("x;y\n1.234;0\n7;1\n", "decimal", ",", (2, 2)),
    ],
)
def test_doubt_is_a_question_that_can_be_answered(text, keyword, answer, shape):
    with pytest.raises(Question) as asked:
        read(text)
    assert asked.value.keyword == keyword
    assert answer in asked.value.choices.values()
    assert read(text, **{keyword: answer}).shape == shape


@pytest.mark.parametrize("last", ["3  4", "3\t4", "3 4 "])
def test_spaces_may_line_up_columns_far_down(last):
    table = read("# made by a meter\n# x y\n" + "1 2\n" * 300 + last)
    assert table.iloc[-1].to_dict() == {"x": 3, "y": 4}


def test_tabs_trimmed_from_the_ends_of_lines_do_not_shift_values():
    with pytest.raises(DataError):
        read("ward\tage\tdose\tnote\n" + "Ward 1\t30\t2.5\n" * 40)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("rows", [1, 30, 300])
@pytest.mark.parametrize("decimal", [None, "."])
def test_one_typo_does_not_divide_a_column_by_a_thousand(separator, rows, decimal):
    table = pd.DataFrame({"income": ["950", *["52,500"] * rows, "61,25"], "y": 0})
    with pytest.raises(DataError, match=f"Line {rows + 3} has 61,25"):
        read(table.to_csv(sep=separator, index=False), decimal=decimal)


def test_a_comma_in_one_column_does_not_divide_its_neighbours():
    table = read('x,income,picks\n1.125,"52,500","1,2"\n2.375,"61,250",a\n3.625,950,b\n')
    assert (table["x"][0], table["income"][0], table["picks"][0]) == (1.125, 52500, "1,2")
    with pytest.raises(Question, match="52,500"):
        read('income,picks\n"52,500","1,2"\n950,3\n')


def test_a_total_must_add_up():
    rows = "name,x,y\nAda,1.5,0\nBo,2,1\nCy,2,1\n"
    assert len(read(rows + "Total,5.5,2\n")) == len(read(rows + "Total,5.5,0.667\n")) == 3
    with pytest.raises(DataError, match="not the sum"):
        read(rows + "Total,99,\n")


@pytest.mark.parametrize("separator", ",;\t ")
def test_where_every_label_has_quotes_a_bare_na_is_missing(separator):
    text = '"region","x"\n"EU",1\nNA,NA\n"NA",3\n"a ""NA""",4\n'.replace(",", separator)
    assert read(text)["region"].fillna("gap").tolist() == ["EU", "gap", "NA", 'a "NA"']


def test_quotes_that_a_comma_requires_say_nothing_about_na():
    assert read('region,x\n"Paris, EU",1\nNA,2\n')["region"][1] == "NA"


def test_newer_spreadsheet_errors_and_single_quotes():
    table = read("'x','kind'\n'1','a'\n#SPILL!,#CALC!\n'3','b c'\n")
    assert_frame_equal(table, pd.DataFrame({"x": [1, np.nan, 3], "kind": ["a", np.nan, "b c"]}))


@pytest.mark.parametrize(("stored", "saved"), [(b"", False), (b"0", False), (b"2", True)])
def test_a_formula_needs_a_saved_value(stored, saved):
    original = zipfile.ZipFile(io.BytesIO(sheet([["x", "twice"], [1, "=2*A2"]])))
    with zipfile.ZipFile(content := io.BytesIO(), "w") as changed:
        for part in original.namelist():
            xml = original.read(part).replace(b"<v />", b"<v></v>")
            changed.writestr(part, xml.replace(b"<v></v>", b"<v>%b</v>" % stored))
    if saved:
        assert read_bytes(content.getvalue(), "t.xlsx")["twice"].tolist() == [2]
    else:
        with pytest.raises(DataError, match=r"B2 .* Open it and save it"):
            read_bytes(content.getvalue(), "t.xlsx")


def test_an_arff_file_is_named():
    with pytest.raises(DataError, match="ARFF"):
        read("% Iris\n%\n\n@RELATION iris\n@ATTRIBUTE x REAL\n@DATA\n1,2\n")


def test_an_encoding_can_be_named(tmp_path):
    (file := tmp_path / "t.csv").write_bytes("年齢,表\n30,男\n".encode("shift_jis"))
    assert "encoding=" in " ".join(read_table(file).attrs["notes"])
    assert read_table(file, encoding="shift_jis").to_dict("list") == {"年齢": [30], "表": ["男"]}
    for wrong in ("utf-8", "no such thing"):
        with pytest.raises(Question, match=wrong):
            read_table(file, encoding=wrong)


def test_a_row_is_traced_to_its_line_or_row():
    rows = [["Marks"], [], ["x", "y"], [1, 0], [], [2, 1], ["oops", 1], [4, 0]]
    text = "\n".join(",".join(map(str, row)) for row in rows)
    assert place_of(read(text)["x"], 2) == "line 7 of 't.csv'"
    assert place_of(read_bytes(sheet(rows), "t.xlsx")["x"], 2) == "row 7 of 't.xlsx'"


def random_table(seed, decimals):
    pick = random.Random(seed)
    words = ["Site 1", "Site 2", "Ward 12 b", "yes", "no", "f", "m", "total", "ND", "a, b", "c;d"]
    words += ["2nd floor", "3 to 5", "x1", 'a 5" nail', "São Paulo", "in", "no. 7", "A|B", "# 4"]
    words += ["two\nlines", "c,d"]
    names = ["age", "site name", "dose (mg)", "x 1", "height, m", "y", "sex", "a;b", "2nd try"]
    rows, table = pick.choice([3, 4, 5, 10, 40, 300, pick.randint(3, 300)]), {}
    for name in pick.sample(names, pick.randint(2, 6)):
        kind, scale, places = pick.random(), pick.choice([1, 50, 5000]), pick.choice(decimals)
        if kind < 0.6:
            values = pick.choices(pick.sample(words, pick.randint(1, 4)), k=rows)
        elif kind < 0.85:
            values = [round(pick.gauss(0, scale), places) for _ in range(rows)]
        else:
            values = [pick.randint(0, scale) for _ in range(rows)]
        gaps = pick.choice([0, 0, 0.1, 0.6])
        table[name] = [np.nan if pick.random() < gaps else value for value in values]
    # Blank rows and empty columns are left out, as documented.
    return pd.DataFrame(table).dropna(how="all").dropna(how="all", axis=1).reset_index(drop=True)


@pytest.mark.parametrize("separator", ",;\t| ")
@pytest.mark.parametrize("decimal", ".,")
def test_random_tables_come_back_equal_or_with_a_cure_that_works(separator, decimal):
    # Where commas separate the columns, a column of nothing but "1,234" is documented as thousands.
    decimals = [1, 2, 4] if separator == decimal else [1, 2, 3, 4]
    for seed in range(40):
        table = random_table(seed, decimals)
        text = table.to_csv(index=False, sep=separator, decimal=decimal)
        assert any(table.equals(each) for each in outcomes(text)), text


@pytest.mark.parametrize("odd", ["1.234.567", "7" * 400], ids=["grouped by points", "400 digits"])
def test_a_cell_that_is_no_number_among_points_is_kept_and_named(odd):
    table = read(f"a,b,c\n1.5,2.5,{odd}\n2.5,3.5,7\n3.5,4.5,8\n")
    assert table["c"].tolist() == [odd, "7", "8"]
    assert f"'c' was left as text, because {odd!r} is not a number." in table.attrs["notes"]
