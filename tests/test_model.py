"""Everything fitted is one value, and whatever came from it says so."""

import json
import pickle

import pytest

import paraph
from paraph.model import FOLDER, RATES, SHIPPED, Model
from paraph.report import wording
from paraph.report.validation import validation_for
from paraph.samples.writers import random_writer
from paraph.strokes.fusion import FITTED
from training import work

WRITER = random_writer(3)


def refitted():
    """With every allowance higher by 1."""
    fits = json.loads(SHIPPED.file(FITTED))
    for fit in fits.values():
        fit["allowance"][0] += 1
    return SHIPPED.with_file(FITTED, json.dumps(fits).encode())


def test_the_quoted_rates_were_measured_with_this_model():
    assert SHIPPED.table(RATES)["model"] == SHIPPED.hash, "Run python -m benchmarks.validation."


@pytest.mark.parametrize("name", sorted(path.name for path in FOLDER.iterdir() if path.name != RATES))
def test_every_fitted_file_is_in_the_hash(name):
    assert SHIPPED.with_file(name, b"{}").hash != SHIPPED.hash


def test_line_ends_and_the_rates_are_not():
    assert Model({FITTED: SHIPPED.file(FITTED).replace(b"\n", b"\r\n"), RATES: b"{}"}).hash == SHIPPED.hash


def test_a_check_uses_the_model_that_it_is_given_and_borrows_no_other_s_rates():
    references, model = [WRITER.genuine(i) for i in range(3)], refitted()
    usual, other = (paraph.enroll(references, model=each).verify(WRITER.genuine(9)) for each in (SHIPPED, model))
    assert (usual.model, other.model) == (SHIPPED.hash, model.hash)
    assert other.score == pytest.approx(usual.score + 1)
    assert validation_for(usual) and not validation_for(other)
    assert "No error rate" in wording.track_record(other)


def test_a_model_goes_to_another_process_without_the_shipped_files():
    assert pickle.loads(pickle.dumps(SHIPPED)) is SHIPPED
    assert pickle.loads(data := pickle.dumps(refitted())).hash == refitted().hash
    assert len(data) < 1e5


def test_what_was_kept_for_one_model_is_not_given_for_another(tmp_path, monkeypatch):
    monkeypatch.setattr(work, "WORK", tmp_path)
    given = [work.kept("rates", model, lambda n=n: n) for n, model in enumerate((SHIPPED, SHIPPED, refitted()))]
    assert given == [0, 0, 2]
