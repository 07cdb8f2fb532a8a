"""Modules chosen by name, and a user's own."""

import json
import pickle
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import paraph
from paraph.classification.decision import Decision
from paraph.cli import main
from paraph.features.extract import FEATURES, PROPERTIES
from paraph.features.feature import Feature, Property, Unit
from paraph.matching.common import kind_of
from paraph.modules import Modules
from paraph.preprocessing.document import read_document
from paraph.samples.writers import random_writer

WRITER = random_writer(3)


@pytest.fixture(scope="module")
def documents():
    return [read_document(WRITER.genuine(i), name=f"{i}.png") for i in range(4)]


@pytest.fixture
def check(documents):
    return lambda **modules: paraph.enroll(documents[:3], **modules).verify(documents[3])


def kinds(result):
    return {kind_of(row.feature) for row in result.features}


def calibrated(result):
    return not any("calibrated" in note for note in result.notes)


def test_the_default_table_has_every_kind(check):
    result = check()
    assert kinds(result) == set(PROPERTIES)
    assert result.modules == Modules()
    assert calibrated(result)


def test_features_and_matcher_change_the_table_and_not_the_default_verdict(check):
    result = check(features=["tremor", "loops", "tremor"], matcher="mutual")
    assert kinds(result) == {"tremor", "loop"}
    assert [row.feature for row in result.features].count("tremor") == len(PROPERTIES["tremor"])
    assert result.score == check().score
    assert calibrated(result)
    assert not calibrated(check(method="statistical", matcher="mutual"))


def test_a_step_is_applied_once_to_every_signature_and_noted(check):
    result = check(steps=lambda signature: replace(signature, name=signature.name + "!"))
    assert sorted(each.name for each in (*result.references, result.questioned)) == [f"{i}.png!" for i in range(4)]
    assert not calibrated(result)


def test_ones_own_matcher_decides_what_is_common(check):
    assert kinds(check(features=["global", "loops"], matcher=lambda first, second: ([], []))) == {"signature"}


def test_ones_own_feature_needs_only_a_kind_and_numbers(check):
    result = check(features=lambda signature: [Feature("h2", {"pixels": signature.skeleton.sum()})])
    [row] = json.loads(json.dumps(result.to_dict()))["features"]
    assert (row["feature"], row["value"]) == ("h2", result.questioned.skeleton.sum())
    assert result.to_pdf().startswith(b"%PDF")


def test_ones_own_modules_may_give_any_type_of_array_and_number(check):
    def retyped(signature):
        return replace(signature, ink=signature.ink.astype(float), skeleton=signature.skeleton * np.uint8(255))

    def strokes(findings):
        return Decision("match", np.float32(2), np.float32(2), np.array([-1, 1]), ())

    assert check(steps=retyped).score == check().score
    result = check(features=lambda _: [Feature("dot", {0: np.float32(1)}, key=np.ones(2))], method=strokes)
    assert json.loads(json.dumps(result.to_dict()))["method"] == "strokes (own)"
    assert result.to_pdf().startswith(b"%PDF")


def test_an_extractor_that_finds_nothing_leaves_the_default_verdict(check):
    result = check(features=lambda signature: [])
    assert (result.features, result.score) == ((), check().score)
    assert result.to_pdf().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("modules", "cause"),
    [
        ({"features": "lops"}, ", ".join(FEATURES)),
        ({"features": []}, "No feature"),
        ({"features": [3]}, "no feature 3"),
        ({"matcher": "best"}, "hungarian, mutual"),
        ({"steps": ["sharpen"]}, "noise"),
        ({"method": "guess"}, "statistical"),
        ({"features": lambda _: {"height": 1}}, "Return Features"),
        ({"features": lambda _: [Feature("dot", {"size": np.nan})]}, "finite"),
        ({"features": lambda _: [Feature("dot", {"size": None})]}, "numbers by name"),
        ({"features": lambda _: [Feature("dot", {}, outline=[[np.nan, 1]])]}, "finite"),
        ({"features": lambda _: [Feature("dot", {}, key=())]}, "finite"),
        ({"features": lambda _: [Feature("dot", {"size": 1}, declared={"size": Property(Unit("", 0))})]}, "above 0"),
        ({"features": "loops", "matcher": lambda first, second: None}, "unusable pairs"),
        ({"features": "loops", "matcher": lambda first, second: ([0.5], [0.5])}, "unusable pairs"),
        ({"features": "loops", "matcher": lambda first, second: [(0, 0), (1, 1), (2, 2)]}, "unusable pairs"),
        ({"features": lambda _: [Feature("dot", {}), Feature("dot", {}, key=(1, 2))]}, "differ in length"),
    ],
)
def test_refusals_say_what_to_use(check, modules, cause):
    with pytest.raises(paraph.InputError, match=cause):
        check(**modules)


def test_the_choices_can_go_to_another_process():
    modules = Modules("statistical", ("noise",), ("loops", FEATURES["tremor"]), "mutual")
    assert pickle.loads(pickle.dumps(modules)) == modules


def test_the_command_line_takes_the_same_names(tmp_path, capsys):
    files = [str(tmp_path / f"{i}.png") for i in range(2)]
    for i, file in enumerate(files):
        Image.fromarray(WRITER.genuine(i)).save(file)
    choices = ["--steps", "noise", "crop", "--features", "angle", "--matcher", "mutual", "--json"]
    assert main(["verify", files[0], "--references", files[1], *choices]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert list(printed["modules"].values()) == ["strokes", ["noise", "crop"], ["angle"], "mutual"]
    assert [row["feature"] for row in printed["features"]] == ["angle"]
