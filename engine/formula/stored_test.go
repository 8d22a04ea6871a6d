package formula_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestReplaysOnEightLanesCheckUnderTheRuleThatTheyHad(t *testing.T) {
	games := []engine.Game{formula.Game{}}
	old := want.Must(engine.ReadReplay(bytes.NewReader(want.Must(os.ReadFile("testdata/v1-stuck-on-eight-lanes.jsonl"))), games))
	was := old.Catalog.Circuits()[0].(*formula.Board)
	board := &formula.Board{Rows: was.Rows, Grid: was.Grid, Pits: was.Pits, SpinPoints: was.SpinPoints}
	race := engine.NewRecorder(want.Must(formula.Game{}.Open([]engine.Document{board}, old.Catalog.Rules())))
	want.NoError(t, race.Reset(engine.Setup{Cars: 1, Laps: 2}))
	for race.Status() == engine.Running { // flat out, so that it spins
		legal := race.Legal(nil)
		want.NoError(t, race.Step(legal[len(legal)-1]))
	}
	fresh := want.Must(engine.ReadReplay(bytes.NewReader(want.Must(race.Replay([]string{"flat out"}))), games))
	want.Equal(t, "the new race's status", fresh.Race.Status(), engine.Ended)
}
