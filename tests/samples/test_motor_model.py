from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph.samples.letters import CAPITALS, SMALL
from paraph.samples.motor import CAREFUL, FLUENT, perform
from paraph.samples.plan import Plan
from paraph.samples.spelling import Style, spell
from paraph.samples.variation import NATURAL, misread, vary

STEADY = replace(FLUENT, tremor=0)
seeds = st.integers(0, 2**32)


def rng(seed=0):
    return np.random.default_rng(seed)


def one_stroke(*targets, bend=0.0):
    down = np.arange(len(targets)) > 0
    return Plan(np.array(targets, complex), bend * down, down, np.zeros(len(targets)))


def test_a_half_turn_draws_half_a_circle():
    (stroke,) = perform(one_stroke(-1, 1, bend=np.pi), STEADY, rng())
    assert np.hypot(stroke.x, stroke.y) == pytest.approx(1)
    assert stroke.y.min() == pytest.approx(-1, abs=0.01)


def test_speed_rises_faster_than_it_falls():
    (stroke,) = perform(one_stroke(0, 1), STEADY, rng())
    speed = np.diff(stroke.x)
    assert 0 < speed.argmax() < len(speed) / 2 - 1


def test_more_overlap_cuts_a_corner_further():
    def miss(overlap):
        (stroke,) = perform(one_stroke(0, 1, 1 + 1j), replace(STEADY, overlap=overlap), rng())
        return np.hypot(stroke.x - 1, stroke.y).min()

    assert miss(0.1) < 0.01
    assert miss(0.4) > 0.1


def test_a_fluent_stroke_tapers_and_a_careful_one_is_blunt():
    (fluent,), (careful,) = (perform(one_stroke(0, 3, 3 + 3j), hand, rng()) for hand in (FLUENT, CAREFUL))
    assert fluent.pressure[[0, -1]].max() < 0.5 * fluent.pressure.max()
    assert careful.pressure[[0, -1]].min() > 0.9 * careful.pressure.max()


def test_a_careful_hand_is_slower_and_shakier_on_a_long_line():
    (fluent,), (careful,) = (perform(one_stroke(0, 10), hand, rng()) for hand in (FLUENT, CAREFUL))
    assert len(careful.x) > 1.5 * len(fluent.x)
    assert careful.y.std() > 3 * fluent.y.std()


@given(st.text([*CAPITALS, *SMALL, " "], min_size=1, max_size=10).filter(str.strip), seeds)
def test_any_name_in_the_alphabet_can_be_signed_and_imitated(name, seed):
    plan = spell(name, Style(), rng(seed))
    for strokes in perform(plan, FLUENT, rng(seed)), perform(misread(plan, rng(seed)), CAREFUL, rng(seed)):
        x, y, pressure = np.concatenate(strokes, axis=1)
        assert len(strokes) >= len(name.split())
        assert np.isfinite(x + y).all()
        assert ((pressure > 0) & (pressure <= 1)).all()


@pytest.mark.parametrize("name", ["", " ", "Zoë"])
def test_a_name_outside_the_alphabet_is_refused(name):
    with pytest.raises(ValueError, match="cannot write"):
        spell(name, Style(), rng())


@given(seeds)
def test_a_signer_keeps_the_pressure_habit_and_the_lifts_and_an_imitator_does_not(seed):
    plan = spell("Lena Halvedy", Style(), rng(seed))
    again, imitated = vary(plan, NATURAL, rng(seed + 1)), misread(plan, rng(seed + 1))
    assert np.corrcoef(plan.force, again.force)[0, 1] > 0.9
    assert np.array_equal(plan.down, again.down)
    assert imitated.force.std() < 0.7 * plan.force.std()
    assert np.count_nonzero(~imitated.down) > np.count_nonzero(~plan.down)


@given(seeds)
def test_a_rising_baseline_stays_straight_from_one_signing_to_the_next(seed):
    plan = vary(spell("u" * 16, Style(rise=0.3, fade=0), rng()), NATURAL, rng(seed))
    x, y, _ = np.concatenate(perform(plan, FLUENT, rng(seed)), axis=1)
    line = np.polyfit(x, y, 1)
    assert 0.15 < line[0] < 0.45
    assert np.std(y - np.polyval(line, x)) < 0.4
