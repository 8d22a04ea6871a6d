"""A released suite never changes."""

import hashlib
import json
from pathlib import Path

import pytest

import pitwall
from pitwall._suites import SUITES

PINNED = json.loads((Path(__file__).parent / "testdata/suites.json").read_text())


def digest(score):
    return hashlib.sha256(repr([(r.circuit, r.place, round(r.rounds, 3)) for r in score.results]).encode()).hexdigest()[:12]


@pytest.mark.parametrize(("suite", "game"), [(suite, game) for suite in SUITES for game in SUITES[suite].matches])
def test_the_first_deal_of_each_match_ends_as_it_always_has(suite, game):
    """If a champion is missing here, a new one has replaced it: see Pinned in checkpoints/embedded.go."""
    scores = pitwall.evaluate("racer", game, suite=suite, races=6, threads=1)
    assert {match: digest(score) for match, score in scores.items()} == PINNED[suite][game]


def test_a_track_stands_for_its_matches():
    assert list(pitwall.evaluate("random", suite="v2", matches="home", races=1)) == [
        "home/legend+2",
        "home/racer",
        "home/champion",
    ]
    with pytest.raises(ValueError, match="home/racer"):
        pitwall.evaluate("random", suite="v2", matches="racer")


@pytest.mark.parametrize("options", [{"circuit": "usa, wild:1000000"}, {"game": "formula", "rules": "wild:999999-1000000"}])
def test_no_environment_takes_the_unseen_races(options):
    for make in (pitwall.RaceEnv, pitwall.VectorEnv, lambda **options: pitwall.SelfPlayEnv(1, **options)):
        with pytest.raises(ValueError, match="wild:1000000 is held out"):
            make(**options)
