package web

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func edited(t *testing.T, s *Server, game string, d draft, e edit) draft {
	t.Helper()
	e.Circuit = d.Circuit
	return get[draft](t, s, "POST /api/drafts/"+game, string(want.Must(json.Marshal(e))))
}

func TestADraftShowsItsFaultsAndIsRacedAsEdited(t *testing.T) {
	s := serving(t, t.TempDir(), "")
	d := get[draft](t, s, "GET /api/drafts/heat?from=usa", "")
	before := d.Stage.Spots
	for _, e := range []edit{
		{Space: 22, Control: "A corner's line before it", Value: "true"}, {Space: 40, Control: "Flooded", Value: "true"}, {Space: 40, Control: "Add a space here"},
		{Space: 5, Pull: &[2]float64{120, 0}}, {Space: 22, Control: "Speed limit", Value: "0"},
	} {
		d = edited(t, s, "heat", d, e)
	}
	want.Contains(t, "the fault", strings.Join(d.Faults, ""), "limit")
	want.Equal(t, "the file of a draft with a fault", d.YAML, "")
	d = edited(t, s, "heat", d, edit{Space: 22, Control: "Speed limit", Value: "5"})
	want.Above(t, "how far the road was pulled", d.Stage.Spots[5][0].X-d.Stage.Spots[30][0].X-(before[5][0].X-before[30][0].X), 50)

	get[own](t, s, "POST /api/own/heat/circuit?name=mine.yaml", d.YAML)
	circuit := want.Must(configs.Circuit(heat.Game{}, want.Must(ownFile(s.store, "heat", "circuit", "mine.yaml")))).(*heat.Circuit)
	corners := lists.Map(circuit.Corners, func(k heat.Corner) [2]int { return [2]int{k.At, k.Limit} })
	want.Equal(t, "the circuit", []any{circuit.Label(), circuit.Spaces, circuit.Flooded, corners}, []any{"mine", 70, [][]int{{40, 41}}, [][2]int{{12, 7}, {22, 5}, {33, 3}, {50, 3}, {58, 2}}})
	started(t, s, orderFor(`"circuits": ["own:mine.yaml"],`, "human", "legend"))
}

func TestNoRunOfEditsBreaksTheEditor(t *testing.T) {
	s, dice := serving(t, t.TempDir(), ""), engine.RNG(1)
	pick := func(n int) int { return int(dice.Uint64() % uint64(n)) }
	for _, game := range []string{"heat", "formula"} {
		d := get[draft](t, s, "GET /api/drafts/"+game+"?from=wild:3", "")
		for range 60 {
			sound := edited(t, s, game, d, edit{Space: pick(len(d.Stage.Spots))})
			controls := slices.Concat(sound.Whole, sound.Here)
			e := edit{Circuit: d.Circuit, Space: sound.Space, Control: controls[pick(len(controls))].Label, Value: []string{"true", "3", "#", "^", "-1", "99999", ""}[pick(7)]}
			status, text := s.ask("POST /api/drafts/"+game, string(want.Must(json.Marshal(e))))
			want.Below(t, text, status, http.StatusInternalServerError)
			if next := new(draft); json.Unmarshal([]byte(text), next) == nil && next.YAML != "" {
				d = *next
			}
		}
		get[own](t, s, "POST /api/own/"+game+"/circuit?name=mine.yaml", d.YAML)
	}
}
