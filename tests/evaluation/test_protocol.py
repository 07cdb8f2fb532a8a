import csv
import io
from dataclasses import replace
from pathlib import Path

import pytest

from paraph import InputError
from paraph.evaluation.corpus import corpus_of, read_corpus
from paraph.evaluation.export import checks_csv
from paraph.evaluation.protocol import Check, outcomes, run_checks, trials_for
from paraph.evaluation.summary import by_signer, summarise
from paraph.modules import Modules
from tests.evaluation.corpora import drawn, written


def test_a_signer_s_references_are_fixed_whatever_part_of_the_corpus_is_run():
    files = {f"{signer}/genuine/{i}": b"" for signer in ("004", "011", "019") for i in range(8)}
    for signers in (None, ["011"]):
        trials = trials_for(corpus_of(files, signers=signers), counts=[3], repeats=2)
        [draws] = [trial.draws for trial in trials if trial.signer.name == "011"]
        assert ["".join(path.name for path in draw.references) for draw in draws] == ["670", "654"]


def test_a_corpus_in_memory_gives_the_checks_of_its_folder_one_by_one(tmp_path):
    seen = []

    def kinds(found):
        return len({row.feature for row in found.rows}) + found.rows[0].deviation

    modules = Modules(
        method=kinds, steps=(lambda signature: seen.append(signature.name) or signature,), features=("global",)
    )
    trial = trials_for(corpus_of(drawn()), counts=[2])[1]
    checks, results = zip(*outcomes(trial, modules), strict=True)
    assert len(checks) == trial.size
    assert [check.file.name for check, result in zip(checks, results, strict=True) if not result] == ["broken.png"]
    assert {(result.method, row.feature) for result in results if result for row in result.features} == {
        ("kinds", "signature")
    }
    assert len(seen) == 2 + len(checks) - 1  # once for each signature

    _, on_disk = run_checks(read_corpus(written(drawn(), tmp_path)), counts=[2], jobs=1, **vars(modules))
    assert [replace(check, file=check.file.relative_to(tmp_path)) for check in on_disk] == list(checks)


def test_an_unknown_module_is_refused_and_not_counted():
    with pytest.raises(InputError, match="no matcher"):
        run_checks(corpus_of(drawn()), counts=[2], matcher="best")


def test_each_signer_has_errors_of_their_own():
    scores = [("a", "genuine", 1), ("a", "skilled", -1), ("b", "genuine", 1), ("b", "skilled", 2), ("c", "genuine", 1)]
    found = by_signer([Check(signer, 3, kind, Path(), score) for signer, kind, score in scores])
    assert {name: own.skilled and own.skilled.far for name, own in found.items()} == {"a": 0, "b": 1, "c": None}


def test_no_cell_of_the_csv_is_a_formula():
    check = Check("=1+1", 3, "skilled", Path('/home/me/=1+1/forged/a,"b\n.png'), -2.5, -1.0, "no_match")
    header, row = csv.reader(io.StringIO(checks_csv([check])))
    assert header == ["signer", "references", "kind", "file", "score", "log10_lr", "verdict", "status", "refusal"]
    assert row == ["'=1+1", "3", "skilled", "'=1+1/forged/a,\"b\n.png", "-2.5", "-1.0", "no_match", "judged", ""]


@pytest.mark.parametrize("status", ["refused", "copy"])
def test_a_check_that_was_not_judged_is_not_accepted(status):
    genuine, forged = (Check("a", 5, kind, Path(), score) for kind, score in (("genuine", 1), ("skilled", -1)))
    rates = summarise([genuine, forged, Check("a", 5, "skilled", Path(), status=status)]).skilled
    assert (rates.far, rates.eer) == (0, 0)
