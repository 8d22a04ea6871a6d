package web

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/play/season"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
)

// A stage is what does not change during a race.
type stage struct {
	Title string `json:"title"`
	// Names tells drivers of one name apart.
	Names   []string         `json:"names"`
	Colours []string         `json:"colours"`
	SVG     string           `json:"svg"`
	Spots   [][]drawing.Spot `json:"spots"`
}

func stageOf(catalog engine.Catalog, names, colours []string) stage {
	picture := games.Of(catalog.Game()).Draw(catalog.Circuits()[0])
	return stage{live.TitleOf(catalog), display.Labels(names), colours[:len(names)], picture.Bare(), picture.Spots}
}

func show(_ *http.Request, race *live.Race) (any, error) {
	return struct {
		stage
		Companion bool       `json:"companion"`
		People    []int      `json:"people"`
		Season    string     `json:"season"`
		State     live.State `json:"state"`
	}{stageOf(race.Series().Catalog(), race.Names, race.Colours), race.IsCompanion(), race.People(), strings.TrimSuffix(race.Season, season.Ending), race.State()}, nil
}

// news is the state, unless the page has that revision already.
func news(r *http.Request, race *live.Race) (any, error) {
	if r.URL.Query().Get("since") == strconv.Itoa(race.Revision()) {
		return (*live.State)(nil), nil
	}
	return race.State(), nil
}

// A request names the revision that it answers. A move has the steps of a choice, or else a spot.
type request struct {
	Revision int             `json:"revision"`
	Steps    []engine.Action `json:"steps"`
	Spot     *engine.Spot    `json:"spot"`
}

// changing makes a handler that answers with the new state.
func changing(change func(*live.Race, request) error) func(*http.Request, *live.Race) (any, error) {
	return func(r *http.Request, race *live.Race) (any, error) {
		var asked request
		if err := decode(r, &asked); err != nil {
			return nil, err
		}
		err := change(race, asked)
		return race.State(), err
	}
}

func play(race *live.Race, r request) error {
	if r.Spot != nil {
		return race.Place(r.Revision, *r.Spot)
	}
	return race.Play(r.Revision, r.Steps...)
}

func undo(race *live.Race, r request) error { return race.Undo(r.Revision) }

func ready(race *live.Race, r request) error { return race.Ready(r.Revision) }

func replayFile(r *http.Request, race *live.Race) (any, error) {
	file, err := race.Replay()
	return download{r.PathValue("id") + ".jsonl", file}, err
}

func raceStory(_ *http.Request, race *live.Race) (any, error) {
	file, err := race.Replay()
	if err != nil {
		return nil, err
	}
	return storyOf("the replay", file, race.Colours)
}
