import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph.report.spreadsheet import as_text


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-A1", "-1+1", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1", "-1\n"])
def test_a_formula_stays_text(cell):
    assert as_text(cell) == f"'{cell}"


@pytest.mark.parametrize("cell", ["", "a=b", "cheque-7", "Kővári.png", "'=1"])
def test_other_text_is_unchanged(cell):
    assert as_text(cell) == cell


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_number_stays_a_number(number):
    assert float(as_text(repr(number))) == number
