package lookahead_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/formula/lookahead"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestLuckGivesTheSpreadOfLoneRaces(t *testing.T) {
	for _, board := range []string{"classic", "wild:20001"} {
		race := newTable(t, want.Must(configs.Circuit(formula.Game{}, board)), 0)
		var rounds []float64
		for seed := range uint64(200) {
			for want.NoError(t, race.Reset(engine.Setup{Cars: 1, Seed: 5000 + seed})); race.Status() == engine.Running; {
				want.NoError(t, race.Step(race.best()))
			}
			rounds = append(rounds, float64(race.Standing(0).Rounds))
		}
		mean, spread := stat.MeanStdDev(rounds, nil)
		foretold := float64(want.Must(race.plan.Character()).Luck) / float64(lookahead.Turn) * math.Sqrt(mean)
		want.Below(t, board+": the share by which it is off", math.Abs(foretold/spread-1), 0.25)
	}
}

func TestAnOpenRoadHasNoLuckAndIsCrowdedOnlyIfNarrow(t *testing.T) {
	character := func(road string) lookahead.Character {
		rows := slices.Concat([]string{"......", "......", ".....#", "....##", "...###", "..####"}, slices.Repeat([]string{road}, 80))
		if road == "......" {
			rows = slices.Repeat([]string{road}, len(rows))
		}
		board := &formula.Board{Rows: rows, Grid: []int{0, 1, 2, 3, 4, 5}, Pits: []int{5, 4, 3, 2, 1, 0}, SpinPoints: []int{9}, Laps: 1}
		return want.Must(newTable(t, board, 0).plan.Character())
	}
	wide, narrow := character("......"), character(".#####")
	want.Equal(t, "the luck", []lookahead.Time{wide.Luck, narrow.Luck}, []lookahead.Time{0, 0})
	want.Equal(t, "the loss of the best square of six abreast", wide.Crowding[0], lookahead.Time(0))
	want.Above(t, "the loss of the best square in single file", float64(narrow.Crowding[0]), 0)
	want.Above(t, "the loss of the best three", float64(narrow.Crowding[1]), float64(2*narrow.Crowding[0]))
}
