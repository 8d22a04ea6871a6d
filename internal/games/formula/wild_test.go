package formula_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// wild loads the documents of some seeds for training, and of some for benchmarks.
func wild(load func(engine.Game, string) (engine.Document, error), seeds int) (all []engine.Document, digest string) {
	for seed := range seeds {
		all = append(all, want.Must(load(formula.Game{}, fmt.Sprint("wild:", seed+seed%2*1_000_000))))
	}
	return all, fmt.Sprintf("%.8x", sha256.Sum256(want.Must(json.Marshal(all))))
}

func TestWildBoardsAreSoundVariedAndFrozen(t *testing.T) {
	boards, digest := wild(configs.Circuit, 1000)
	var rows, laps, corners, narrowest []int
	for _, doc := range boards {
		b := doc.(*formula.Board)
		want.Equal(t, b.ID+": its faults", fmt.Sprint(b.Validate(), b.Lint()), "<nil> <nil>")
		width := formula.MaxLanes
		for _, row := range b.Rows {
			width = min(width, len(row)-strings.Count(row, "#"))
		}
		rows, laps, corners, narrowest = append(rows, len(b.Rows)), append(laps, b.Laps), append(corners, len(b.SpinPoints)), append(narrowest, width)
	}
	span := func(figures []int) string { return fmt.Sprint(slices.Min(figures), " to ", slices.Max(figures)) }
	want.Equal(t, "rows", span(rows), "20 to 137")
	want.Equal(t, "laps", span(laps), "1 to 8")
	want.Equal(t, "corners", span(corners), "1 to 22")
	want.Equal(t, "lanes at the narrowest", span(narrowest), "1 to 7")
	want.Equal(t, "the digest", digest, "ef3feb4d7c47b6a1")
}

func TestWildRulesAreSoundNewAndFrozen(t *testing.T) {
	rulesets, digest := wild(configs.Rules, 60)
	published := *want.Must(configs.Rules(formula.Game{}, "published")).(*formula.Rules)
	for _, doc := range rulesets {
		r := doc.(*formula.Rules)
		want.Equal(t, r.ID+": its faults", fmt.Sprint(r.Validate(), r.Lint()), "<nil> <nil>")
		if published.ID = r.ID; fmt.Sprint(*r) == fmt.Sprint(published) {
			t.Errorf("%s is the published rules", r.ID)
		}
	}
	want.Equal(t, "the digest", digest, "635bc2de9d96616f")
}

func TestABoardsLapsComeBetweenTheSetupsAndTheRules(t *testing.T) {
	board := want.Must(configs.Circuit(formula.Game{}, "oval")).(*formula.Board)
	rules := want.Must(configs.Rules(formula.Game{}, "published"))
	for _, c := range []struct{ board, setup, raced int }{{0, 0, 5}, {2, 0, 2}, {2, 3, 3}} {
		board.Laps = c.board
		race := want.Must(formula.Game{}.Open([]engine.Document{board}, []engine.Document{rules})).NewRaces(1)[0]
		want.Equal(t, "the error", race.Reset(engine.Setup{Cars: 2, Laps: c.setup}), nil)
		want.Equal(t, fmt.Sprintf("the length for %+v", c), race.Length(), c.raced*len(board.Rows)-1)
	}
}
