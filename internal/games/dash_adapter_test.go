package games_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
	"github.com/pitwall-rl/pitwall/internal/ui/inspect"
	"github.com/pitwall-rl/pitwall/train"
	"github.com/pitwall-rl/pitwall/train/balance"
)

// This one registration is all that ties the game in dash_test.go to the rest of Pitwall.
func init() {
	games.Register(adapter.Game{
		Game: dash{},
		Files: fstest.MapFS{
			"circuits/strip.yaml":  {Data: []byte("spaces: 30")},
			"rules/published.yaml": {Data: []byte("roll: 2\ndie: 6")},
			"recipe.yaml":          {Data: []byte(dashRecipe)},
		},
		DefaultCircuits: []string{"strip"},
		Encodings:       []adapter.Encoding{{Spec: dashSpec, New: func(engine.Catalog) encoding.Encoder { return dashEncoder{} }}},
		Scripts:         []adapter.Script{always("cautious", roll), always("racer", gamble)},
		Screen:          func(v engine.View) display.Screen { return dashScreen{dashView: v.(dashView)} },
		Draw:            drawDash,
		Study: adapter.Study{
			Step: "spaces", Cost: "nerve",
			Course: func(c engine.Catalog, circuit int) adapter.Course {
				return adapter.Course{Name: "the strip", Lap: c.Circuits()[circuit].(*dashCircuit).Spaces}
			},
			Note: func(n *adapter.Notes, _ engine.Race, e engine.Event) { n.Slots[e.Seat] = e.Seat },
		},
	})
}

const dashRecipe = `{game: dash, steps: 20000, seed: 1, hidden: [8], races: 32, rollout: 1024, minibatch: 256, epochs: 1, past_every: 10,
learning_rate: 0.02, final_learning_rate: 0.01, gamma: 1, lambda: 0.9, clip: 0.2, value_weight: 1, max_gradient_norm: 0.5, score: {every: 1m}}`

func dashSpec() *encoding.Spec {
	return &encoding.Spec{
		Name: "dash-v1", Actions: dashActions, Features: []encoding.Feature{{Name: "to_go", Scale: 0.1}, {Name: "lead", Scale: 0.1}},
		Columns: [encoding.Columns]encoding.Column{{Name: "action", Values: dashActions}},
	}
}

type dashEncoder struct{}

func (dashEncoder) Encode(view engine.View, legal []engine.Action, features []int8, tags []encoding.Tags) {
	v := view.(dashView)
	features[0], features[1] = int8(v.Length()-v.At[v.seat]), int8(v.At[v.seat]-slices.Max(v.At[:]))
	for i, a := range legal {
		tags[i] = encoding.Tags(a + 1)
	}
}

type habit engine.Action

func (h habit) Choose(engine.View, *engine.RNG) (engine.Action, error) { return engine.Action(h), nil }

func always(name string, a engine.Action) adapter.Script {
	return adapter.Script{Name: name, Open: func(context.Context) func() adapter.Driver { return func() adapter.Driver { return habit(a) } }}
}

type dashScreen struct {
	dashView
	unused
}

// unused stands for the methods of a screen that only the app calls. It lies deeper than the view, whose methods win.
type unused struct{ deeper }
type deeper struct{ display.Screen }

func (dashScreen) ShowSeat() display.Seat         { return display.Seat{Laps: 1} }
func (s dashScreen) ShowCar(seat int) display.Car { return display.Car{Distance: s.At[seat]} }
func (dashScreen) ShowChoice(c *display.Choice)   { c.Label = c.Text }
func (dashScreen) Prompt() string                 { return "Roll on, or gamble?" }

func drawDash(circuit engine.Document) *drawing.Picture {
	c := circuit.(*dashCircuit)
	p := drawing.New(c.ID, drawing.Plan{Spaces: c.Spaces, Width: 1})
	for space := range c.Spaces {
		p.Patch(float64(space), float64(space+1), -0.5, 0.5, drawing.Asphalt)
	}
	return p
}

func dashSeries(t *testing.T) *env.Series {
	t.Helper()
	return want.Must(env.Open(env.Spec{Circuits: []string{"strip"}, Cars: []int{2}}))
}

func TestAThirdGameTrainsAndIsStudied(t *testing.T) {
	run, series := t.TempDir(), dashSeries(t)
	recipe := want.Must(train.DefaultRecipe("dash"))
	recipe.Threads, recipe.Cars = 1, []int{2}
	want.Must(train.Run(t.Context(), recipe, train.Options{Dir: run}))
	drivers := want.Must(agents.Open(series, run, "cautious"))
	score := want.Must(agents.Match{Series: series, Driver: drivers[0], Rivals: drivers[1:], Races: 200}.Play(t.Context()))
	want.Above(t, "wins of a driver that has learned to gamble", score.WinRate, 0.9)

	study, dir := balance.NewStudy(), t.TempDir()
	study.Game, study.Driver, study.Ladder = "dash", run, []string{"cautious"}
	study.Variants = []balance.Variant{{Set: map[string]string{"die": "12"}}}
	study.Budget = balance.Budget{Races: 300, LadderRaces: 100, Trainings: 3, TrainSteps: 1024, CardRaces: 100}
	want.NoError(t, balance.Prepare(study, dir, false))
	results := want.Must(balance.Run(t.Context(), dir, balance.Options{}))
	want.Equal(t, "a larger die differs", results.Variants[1].Differs, true)
	want.Contains(t, "the report", string(want.Must(os.ReadFile(filepath.Join(dir, "report.html")))), "die 12")
}

func TestAThirdGameRacesReplaysAndIsDrawn(t *testing.T) {
	series := dashSeries(t)
	race, field := engine.NewRecorder(series.Catalog()), want.Must(env.NewField(want.Must(agents.Open(series, "racer", "random"))))
	want.NoError(t, field.Start(race, series.Setup(1, 0)))
	want.Equal(t, "the second choice", display.Of(games.Screen(series.Catalog(), race.View(0))).Decision.Choices[1].Label, "gamble")
	want.NoError(t, field.Drive(race))
	replay := want.Must(engine.ReadReplay(bytes.NewReader(want.Must(race.Replay([]string{"a", "b"}))), env.Games()))
	want.Equal(t, "the replay's result", replay.Race.Standing(0), race.Standing(0))

	checked := want.Must(inspect.File("strip", env.Spec{}))
	want.Equal(t, "what a name is", []string{checked.Kind, checked.Game}, []string{"circuit", "dash"})
	want.Equal(t, "spaces drawn", bytes.Count(games.Of(dash{}).Draw(checked.Value.(engine.Document)).SVG(), []byte("<polygon")), 30)
	for driver, cause := range map[string]string{"legend": "dash has no Legends", "automa:3": "no deck can drive dash", "champion": "no champion ships"} {
		_, err := agents.Open(series, driver)
		want.Error(t, err, cause)
	}
}
