package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
)

func serving(t testing.TB, dir, token string) *Server {
	t.Helper()
	s := want.Must(New(dir, token, func(err error) { t.Error(err) }))
	t.Cleanup(func() { want.NoError(t, s.Close()) })
	return s
}

// ask sends a request such as "POST /api/races", with headers in pairs.
func (s *Server) ask(route, body string, headers ...string) (status int, text string) {
	method, path, _ := strings.Cut(route, " ")
	r, w := httptest.NewRequest(method, "http://localhost:8080"+path, strings.NewReader(body)), httptest.NewRecorder()
	for pair := range slices.Chunk(headers, 2) {
		if r.Header.Set(pair[0], pair[1]); pair[0] == "Host" {
			r.Host = pair[1]
		}
	}
	s.ServeHTTP(w, r)
	return w.Code, w.Body.String()
}

func get[T any](t testing.TB, s *Server, route, body string) (result T) {
	t.Helper()
	status, text := s.ask(route, body)
	if status != http.StatusOK {
		t.Fatalf("%s %s: %d %s", route, body, status, text)
	}
	want.NoError(t, json.Unmarshal([]byte(text), &result))
	return result
}

func orderFor(keys string, drivers ...string) string {
	return fmt.Sprintf(`{%s "seats": [{"driver": "%s"}]}`, keys, strings.Join(drivers, `"}, {"driver": "`))
}

func started(t testing.TB, s *Server, order string) (path string, state live.State) {
	t.Helper()
	path = "/api/races/" + get[map[string]string](t, s, "POST /api/races", order)["id"]
	return path, stateOf(t, s, path)
}

func stateOf(t testing.TB, s *Server, path string) live.State {
	t.Helper()
	return get[struct{ State live.State }](t, s, "GET "+path, "").State
}

func moveOf(state *live.State, choice int) string {
	steps := state.Decision.Choices[choice%len(state.Decision.Choices)].Steps()
	return string(want.Must(json.Marshal(request{Revision: state.Revision, Steps: steps})))
}

func TestUndoNeverTakesBackWhatWasRevealed(t *testing.T) {
	for _, keys := range []string{`"game": "heat",`, `"garage": ["mixed"], "draft": [true], "weather": [true],`, `"game": "formula",`} {
		dir := t.TempDir()
		s, undone, sealed := serving(t, dir, ""), 0, 0
		path, state := started(t, s, orderFor(keys+`"laps": 1, "seed": 918273645546,`, "racer", "human", "cautious"))
		for turn := 0; !state.Over; turn++ {
			routes := []string{path}
			if turn == 0 {
				routes = append(routes, path+"/advice?revision=1", path+"/replay", path+"/story", path+"/review", "/api/home")
			}
			for _, route := range routes {
				if _, text := s.ask("GET "+route, ""); strings.Contains(text, "seed") || strings.Contains(text, "918273645546") || strings.Count(text, `"hand"`) > 1 {
					t.Fatalf("%s tells too much: %s", route, text)
				}
			}
			next := get[live.State](t, s, "POST "+path+"/moves", moveOf(&state, turn*7))
			status, _ := s.ask("POST "+path+"/moves", moveOf(&state, turn*7))
			want.Equal(t, "the same move again", status, http.StatusConflict)
			if status, _ = s.ask("POST "+path+"/undo", fmt.Sprintf(`{"revision": %d}`, next.Revision)); !next.CanUndo {
				want.Equal(t, "an undo after a reveal", status, http.StatusBadRequest)
				state, sealed = next, sealed+1
				continue
			}
			told := func(s live.State) string { return s.Turns[len(s.Turns)-1].Text }
			isNew := func(c display.Card) bool {
				// All can see the Stress that a spin brings.
				return c.Name != "S" && !slices.ContainsFunc(state.Hand, func(o display.Card) bool { return o.Name == c.Name })
			}
			if added := strings.TrimPrefix(told(next), told(state)); strings.Contains(added, "flips") || strings.Contains(added, "throws") || slices.ContainsFunc(next.Hand, isNew) {
				t.Fatalf("%q can be undone", added)
			}
			back := stateOf(t, serving(t, dir, ""), path) // as a restart finds it
			want.Equal(t, "the race after an undo", []any{back.Cars, back.Hand, *back.Decision}, []any{state.Cars, state.Hand, *state.Decision})
			state, undone = get[live.State](t, s, "POST "+path+"/moves", moveOf(&back, turn*7)), undone+1
		}
		want.Above(t, "the fewer of the moves that could be undone, and that could not", min(undone, sealed), 0)
		review := get[[]live.Review](t, s, "GET "+path+"/review", "")[0]
		want.Above(t, "the error rate of such play", review.Rate, 0.4)
		want.Equal(t, "the rate that a restart remembers", get[[]outing](t, serving(t, dir, ""), "GET /api/progress", "")[0].Rate, review.Rate)
		want.Above(t, "the story's turns", len(get[struct{ Turns []any }](t, s, "GET "+path+"/story", "").Turns), 10)
	}
}

func TestRequestsFromElsewhereAreRefused(t *testing.T) {
	open, locked := serving(t, t.TempDir(), ""), serving(t, t.TempDir(), "secret")
	for _, c := range []struct {
		server  *Server
		route   string
		headers []string
		status  int
	}{
		{open, "GET /api/home", []string{"Host", "[::1]:1", "Origin", "http://[::1]:1"}, 200},
		{open, "GET /", []string{"Host", "rebound.example"}, 403},
		{open, "POST /api/races", []string{"Origin", "http://localhost:9"}, 403},
		{open, "POST /api/races", []string{"Origin", "null"}, 403},
		{open, "GET /api/home", []string{"Sec-Fetch-Site", "cross-site"}, 403},
		{locked, "GET /api/home", nil, 401},
		{locked, "GET /?token=guess", nil, 401},
		{locked, "GET /?token=secret", []string{"Host", "laptop.example:8080"}, 200},
		{locked, "GET /api/home", []string{"Authorization", "Bearer secret"}, 200},
		{locked, "GET /api/home", []string{"Cookie", "pitwall-2bb80d53=secret"}, 200},
	} {
		status, _ := c.server.ask(c.route, "", c.headers...)
		want.Equal(t, fmt.Sprint(c.route, c.headers), status, c.status)
	}
}

func TestNothingOutsideTheFolderIsReadOrRun(t *testing.T) {
	outer := t.TempDir()
	dir, secret := filepath.Join(outer, "served"), filepath.Join(outer, "metrics.csv")
	want.NoError(t, os.Mkdir(dir, 0o755))
	want.NoError(t, os.WriteFile(secret, []byte("steps,seconds\n1,1\n"), 0o644))
	want.NoError(t, os.Symlink(outer, filepath.Join(dir, "link")))
	s := serving(t, dir, "")
	path, _ := started(t, s, orderFor("", "human"))
	for _, route := range []string{"/api/curves?run=..", "/api/curves?run=link", "/api/curves?run=" + outer, "/api/story?file=../metrics.csv", "/api/story?file=.pitwall/" + filepath.Base(path) + ".race", "/.pitwall/"} {
		status, _ := s.ask("GET "+route, "")
		want.Equal(t, route, status, http.StatusNotFound)
	}
	marker := filepath.Join(outer, "ran")
	for order, words := range map[string]string{
		orderFor("", "human", "exec:touch "+marker):           "no rival",
		orderFor("", "human", "automa:"+secret):               "no rival",
		orderFor("", "human", "run:link"):                     "no such file",
		orderFor(`"circuits": ["`+secret+`"],`, "human"):      "unknown circuit",
		orderFor(`"circuits": ["random:1-2000"],`, "human"):   "unknown circuit",
		orderFor("", "human", "table"):                        "all on the screen or all at a table",
		orderFor(`"season": "`+secret+`",`, "human"):          "unknown season",
		orderFor(`"rules": ["own:../../x.yaml"],`, "human"):   "not among your own",
		orderFor("", slices.Repeat([]string{"table"}, 10)...): "up to 9 cars",
		orderFor(`"laps": 99,`, "human"):                      "1 to 20 laps",
		`{"season": "` + strings.Repeat("x", maxRequestBytes): "too large",
	} {
		if status, text := s.ask("POST /api/races", order); status/100 != 4 || !strings.Contains(text, words) {
			t.Errorf("%.80s: %d %.200s", order, status, text)
		}
	}
	want.Equal(t, "the files beside the folder", len(want.Must(os.ReadDir(outer))), 2)
	for range mostLive - 1 {
		started(t, s, orderFor("", "table"))
	}
	status, _ := s.ask("POST /api/races", orderFor("", "table"))
	want.Equal(t, "one race too many", status, http.StatusTooManyRequests)
	get[any](t, s, "DELETE "+path, "")
	started(t, s, orderFor("", "table"))
}

func TestAStoredRaceGoesOnAfterATornLine(t *testing.T) {
	dir := t.TempDir()
	want.NoError(t, os.Mkdir(filepath.Join(dir, storeDir), 0o755))
	want.NoError(t, os.WriteFile(filepath.Join(dir, storeDir, "v1.race"), append(want.Must(os.ReadFile("testdata/v1.race")), `{"keep":9,"mo`...), 0o644))
	state := stateOf(t, serving(t, dir, ""), "/api/races/v1")
	want.Equal(t, "the revision", state.Revision, 3)
	get[any](t, serving(t, dir, ""), "POST /api/races/v1/moves", moveOf(&state, 0))
	want.Equal(t, "the revision after a move", stateOf(t, serving(t, dir, ""), "/api/races/v1").Revision, 4)
}

// BenchmarkFiftyRaces has 50 people race five champions each over loopback, every one moving again the moment that it is answered.
func BenchmarkFiftyRaces(b *testing.B) {
	const people = 50
	s := serving(b, b.TempDir(), "")
	server := httptest.NewServer(s)
	defer server.Close()
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: people}}
	waits := make([][]time.Duration, people)
	for b.Loop() {
		var racing sync.WaitGroup
		paths, states := make([]string, people), make([]live.State, people)
		for i := range people {
			paths[i], states[i] = started(b, s, orderFor([]string{"", `"game": "formula",`}[i%2], "human", "champion", "champion", "champion", "champion", "champion"))
		}
		for i := range people {
			racing.Go(func() {
				move := moveOf(&states[i], 0)
				for range 30 {
					var body bytes.Buffer
					began := time.Now()
					response := want.Must(client.Post(server.URL+paths[i]+"/moves", "application/json", strings.NewReader(move)))
					want.Must(body.ReadFrom(response.Body))
					waits[i] = append(waits[i], time.Since(began))
					if err := response.Body.Close(); err != nil || response.StatusCode != http.StatusOK {
						b.Error(err, body.String())
						return
					}
					if firstNumber(body.Bytes(), "action") == nil {
						return
					}
					move = fmt.Sprintf(`{"revision": %s, "steps": [%s]}`, firstNumber(body.Bytes(), "revision"), firstNumber(body.Bytes(), "action"))
				}
			})
		}
		racing.Wait()
		for _, path := range paths {
			get[any](b, s, "DELETE "+path, "")
		}
	}
	all := slices.Sorted(slices.Values(slices.Concat(waits...)))
	b.ReportMetric(all[len(all)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(all[len(all)*99/100].Seconds()*1000, "p99-ms")
}

// firstNumber spares the clients a full parse, which would take a third of the cores that they share with the server.
func firstNumber(body []byte, key string) []byte {
	_, rest, found := bytes.Cut(body, []byte(`"`+key+`":`))
	if !found {
		return nil
	}
	return rest[:bytes.IndexAny(rest, ",}")]
}
