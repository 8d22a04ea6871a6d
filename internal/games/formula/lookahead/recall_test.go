package lookahead_test

import (
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/formula/lookahead"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// One planner goes through every race, so it recalls moves among other cars, and from other boards.
func TestWhatAPlannerRecallsChangesNoEstimate(t *testing.T) {
	race := new(table)
	race.Hedges = true
	for _, board := range []string{"oval", "classic", "wild:1", "wild:2", "wild:3"} {
		next := newTable(t, want.Must(configs.Circuit(formula.Game{}, board)), 5)
		race.Race, race.plan = next.Race, next.plan
		race.drive(t, 6, func() {
			fresh := &lookahead.Planner{Hedges: true}
			fresh.Weigh(race.plan, race.View(race.Seat()).(*formula.View))
			if !slices.Equal(fresh.Options, race.Options) || !slices.Equal(fresh.Rivals, race.Rivals) {
				t.Fatalf("on %s a new planner has %v, and one in use %v", board, fresh.Options, race.Options)
			}
		})
	}
}
