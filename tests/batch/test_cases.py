import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph import InputError
from paraph.batch.cases import Case, read_cases
from paraph.batch.output import report_names

PLAIN = "id,questioned,references\n€5,scans/é.png,known/Müller\n,b.png,bo\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "cases.csv").write_bytes(text.encode(encoding))
        return read_cases(tmp_path / "cases.csv")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace(",", ";").replace("\n", "\r\n"),
        PLAIN.replace(",", "\t").replace("\n", "\r"),
        PLAIN.replace(",", " , ").replace("/", "\\"),
        "sep=;\nCheques, March;;\n\n" + PLAIN.replace(",", ";").replace("\n", "\n;;\n\n"),
        ' References ,"Date\nsigned",ID,QUESTIONED,\nknown/Müller,"1,2",€5,"""scans/é.png""",\nbo,,,b.png\n',
        PLAIN.replace("\n,b", "\nID,Questioned,References\n,b"),
    ],
)
def test_a_file_is_read_as_spreadsheets_save_it(read, tmp_path, text, encoding):
    assert read(text, encoding) == [
        Case(1, "€5", str(tmp_path / "scans/é.png"), str(tmp_path / "known/Müller")),
        Case(2, "2", str(tmp_path / "b.png"), str(tmp_path / "bo")),
    ]


@given(st.lists(st.text("aő王 ,;\t\"'\n=").map(str.strip).filter(bool), min_size=1), st.sampled_from(",;\t"))
def test_any_ids_come_back(tmp_path_factory, ids, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([["id", "questioned", "references"], *([i, "q", "r"] for i in ids)])
    path = tmp_path_factory.getbasetemp() / "ids.csv"
    path.write_bytes(text.getvalue().encode())
    assert [(case.id, case.error) for case in read_cases(path)] == [(each, "") for each in ids]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header"),
        ("PK\3\4" + "\0" * 200_000, "no header"),
        ("questioned,reference\na,b", 'no header with the columns "questioned" and "references"'),
        ("questioned,references\n,\n", "no cases"),
        ("title\nquestioned,references,Questioned\na,b,c", "line 2 has more than one column questioned"),
        ('questioned,references\na,b\n"c,d\ne,f\n', "line 3 has a stray quotation mark"),
    ],
    ids=range(6),
)
def test_an_unclear_file_is_refused_with_the_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a.png", "nothing under references"),
        ("a,b.png,ada", "more cells"),
        ("a,b\0", "cannot hold"),
        ('"a\nb",c', "break"),
    ],
)
def test_an_unclear_row_keeps_its_place(read, row, cause):
    bad, good = read(f"questioned,references\n\n{row}\na.png,ada")
    assert bad.error.startswith("cases.csv: line 3 ")
    assert cause in bad.error
    assert (good.id, good.error) == ("2", "")


AWKWARD = ["a", "A", "a~2", "a/b", "a_b", "../a", "/a", "C:\\a", "..", "nul", "é", "e\u0301", "王" * 300, "王" * 301]


@given(st.lists(st.sampled_from(AWKWARD) | st.text(min_size=1), max_size=30).map(AWKWARD.__add__))
def test_every_id_names_a_file_of_its_own_inside_the_folder(ids):
    names = report_names([Case(number, each) for number, each in enumerate(ids, start=1)])
    assert len({name.casefold() for name in names}) == len(ids)
    for folder, name in (name.split("/") for name in names):
        assert folder == "reports"
        assert len(name.encode()) < 255
        assert not name.startswith((".", "nul."))
        assert not set(name) & set("\\:\0\n")
