package web

import (
	"cmp"
	"net/http"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
)

func titleOf(catalog engine.Catalog) string {
	return catalog.Game().Name() + " on " + games.Of(catalog.Game()).Title(catalog.Circuits()[0])
}

// A stage is what does not change during a race.
type stage struct {
	Title string           `json:"title"`
	Names []string         `json:"names"`
	SVG   string           `json:"svg"`
	Spots [][]drawing.Spot `json:"spots"`
}

func stageOf(catalog engine.Catalog, names []string) stage {
	picture := games.Of(catalog.Game()).Draw(catalog.Circuits()[0])
	return stage{titleOf(catalog), names, picture.Bare(), picture.Spots}
}

func show(_ *http.Request, race *live.Race) (any, error) {
	return struct {
		stage
		Companion bool       `json:"companion"`
		State     live.State `json:"state"`
	}{stageOf(race.Series().Catalog(), race.Names), race.IsCompanion(), race.State()}, nil
}

func play(r *http.Request, race *live.Race) (any, error) {
	var m struct {
		Revision int            `json:"revision"`
		Action   *engine.Action `json:"action"`
		Spot     *engine.Spot   `json:"spot"`
	}
	if err := decode(r, &m); err != nil {
		return nil, err
	}
	if (m.Action == nil) == (m.Spot == nil) {
		return nil, input.Errorf("a move is an action or a spot")
	}
	err := race.Play(m.Revision, engine.Move{Action: *cmp.Or(m.Action, new(engine.Action)), Spot: m.Spot})
	return race.State(), err
}

func undo(r *http.Request, race *live.Race) (any, error) {
	var m struct {
		Revision int `json:"revision"`
	}
	if err := decode(r, &m); err != nil {
		return nil, err
	}
	err := race.Undo(m.Revision)
	return race.State(), err
}

func replayFile(r *http.Request, race *live.Race) (any, error) {
	file, err := race.Replay()
	return download{r.PathValue("id") + ".jsonl", file}, err
}

func raceStory(_ *http.Request, race *live.Race) (any, error) {
	file, err := race.Replay()
	if err != nil {
		return nil, err
	}
	return storyOf("the replay", file)
}
