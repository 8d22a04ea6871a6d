package web

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestTwoServersOnOneFolderLoseNoMove(t *testing.T) {
	dir := t.TempDir()
	first, second := serving(t, dir, ""), serving(t, dir, "")
	path, state := started(t, first, orderFor(`"seed": 3,`, "human", "legend"))
	old := stateOf(t, second, path)
	for state.Round < 5 {
		state = get[live.State](t, first, "POST "+path+"/moves", moveOf(&state, 0))
	}
	status, _ := second.ask("POST "+path+"/moves", moveOf(&old, 0))
	want.Equal(t, "a move on what the second last showed", status, http.StatusConflict)
	want.Equal(t, "the round at the second", stateOf(t, second, path).Round, 5)

	for range 10 {
		var (
			both     sync.WaitGroup
			statuses [2]int
		)
		for i, s := range []*Server{first, second} {
			both.Go(func() { statuses[i], _ = s.ask("POST "+path+"/moves", moveOf(&state, i)) })
		}
		both.Wait()
		want.Equal(t, "two moves at once", []int{min(statuses[0], statuses[1]), max(statuses[0], statuses[1])}, []int{http.StatusOK, http.StatusConflict})
		state = stateOf(t, first, path)
		want.Equal(t, "the cars at the second", stateOf(t, second, path).Cars, state.Cars)
	}
	restarted := stateOf(t, serving(t, dir, ""), path)
	want.Equal(t, "the race after a restart", []any{restarted.Revision, restarted.Cars}, []any{state.Revision, state.Cars})

	get[any](t, second, "DELETE "+path, "")
	status, _ = first.ask("POST "+path+"/moves", moveOf(&state, 0))
	want.Equal(t, "a move in a race that the other deleted", status, http.StatusNotFound)
	want.Equal(t, "the races listed", len(get[home](t, first, "GET /api/home", "").Races), 0)
}

func TestARaceCanBeDeletedWhileItsDriversPrepare(t *testing.T) {
	rows := []string{}
	for i := range 1000 {
		rows = append(rows, strings.Repeat("23456", 3)[i%5:][:8])
	}
	for i := range 8 {
		rows[i] = "........"
	}
	board := want.Must(json.Marshal(map[string]any{"rows": rows, "grid": []int{5, 4, 3, 2, 1, 0}, "pits": []int{0, 1, 2, 3, 4, 5}, "spin_points": []int{500}, "faults_from": 500}))
	s := serving(t, t.TempDir(), "")
	get[own](t, s, "POST /api/own/formula/circuit?name=slow.yaml", string(board))
	get[own](t, s, "POST /api/own/formula/ruleset?name=fast.yaml", "laps: 20\nspeed: {top: 12, max_rise: 12, max_drop: 5}\ngauges: {tyres: 15, brakes: 15}")
	keys := `"game": "formula", "circuits": ["own:slow.yaml"], "rules": ["own:fast.yaml"], "seed": 2,`
	path := "/api/races/" + get[map[string]string](t, s, "POST /api/races", orderFor(keys, "racer", "racer", "racer", "racer", "racer", "human"))["id"]
	answered := make(chan int, 1)
	go func() {
		status, _ := s.ask("GET "+path, "")
		answered <- status
	}()
	for get[*preparation](t, s, "GET "+path+"/preparation", "") == nil {
		if time.Sleep(time.Millisecond); len(answered) > 0 {
			t.Fatal("the race began without a word of its preparation")
		}
	}
	get[any](t, s, "DELETE "+path, "")
	want.Equal(t, "the request that was waiting", <-answered, http.StatusNotFound)
	want.Equal(t, "the venues still held", len(s.races.rivals.venues), 0)
}

// The first release wrote these journals, each with what it last answered beside it.
func TestTheReleasesRacesGoOn(t *testing.T) {
	for _, id := range []string{"heat-garage", "heat-table", "formula-human", "formula-table"} {
		dir := t.TempDir()
		want.NoError(t, os.Mkdir(filepath.Join(dir, storeDir), 0o755))
		want.NoError(t, os.WriteFile(filepath.Join(dir, storeDir, id+live.Ending), want.Must(os.ReadFile("testdata/v1-"+id+live.Ending)), 0o644))
		var then struct {
			Revision, Round int
			Distances       []int
			Move            struct {
				Action engine.Action
				Spot   *engine.Spot
			}
		}
		want.NoError(t, json.Unmarshal(want.Must(os.ReadFile("testdata/v1-"+id+".json")), &then))
		s := serving(t, dir, "")
		state, distances := stateOf(t, s, "/api/races/"+id), []int{}
		for _, car := range state.Cars {
			distances = append(distances, car.Distance)
		}
		want.Equal(t, id, []any{state.Revision, state.Round, distances}, []any{then.Revision, then.Round, then.Distances})
		move := want.Must(json.Marshal(request{then.Revision, []engine.Action{then.Move.Action}, then.Move.Spot}))
		want.Equal(t, id+" after a move", get[live.State](t, s, "POST /api/races/"+id+"/moves", string(move)).Revision, then.Revision+1)
	}
}
