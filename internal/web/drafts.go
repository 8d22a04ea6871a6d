package web

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/spec"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// A draft is a circuit in the editor. The page keeps it, and sends it with each edit. It may have faults.
type draft struct {
	Circuit json.RawMessage `json:"circuit"`
	// Space is the one whose controls are Here.
	Space int               `json:"space"`
	Title string            `json:"title"`
	Whole []adapter.Control `json:"whole"`
	Here  []adapter.Control `json:"here"`
	// Faults keep it from being raced or saved. Remarks do not.
	Faults  []string `json:"faults"`
	Remarks []string `json:"remarks"`
	// Stage and YAML are left out while it has a fault.
	Stage *stage `json:"stage"`
	YAML  string `json:"yaml"`
}

// An edit picks a space, and may set one control by its label or pull the road there by some way in the picture.
type edit struct {
	Circuit json.RawMessage `json:"circuit"`
	Space   int             `json:"space"`
	Control string          `json:"control"`
	Value   string          `json:"value"`
	Pull    *[2]float64     `json:"pull"`
}

func editable(r *http.Request) (*adapter.Game, error) {
	game, err := games.Named(r.PathValue("game"))
	if err == nil && game.Drafting == nil {
		err = input.Errorf("the editor has no controls for %s", game.Name())
	}
	return game, err
}

func (s *Server) openDraft(r *http.Request) (any, error) {
	game, err := editable(r)
	if err != nil {
		return nil, err
	}
	name, err := s.document(game.Game, "circuit", cmp.Or(r.URL.Query().Get("from"), game.DefaultCircuits[0]), configs.Circuits(game.Game))
	if err != nil {
		return nil, err
	}
	circuit, err := configs.Circuit(game.Game, name)
	if err != nil {
		return nil, withoutFolders(s.store, err)
	}
	if outline, _ := game.Drafting.Outline(circuit); len(*outline) == 0 {
		*outline = game.Draw(circuit).Outline()
	}
	// Without its id, a changed circuit goes by the name of its own file.
	if err := json.Unmarshal([]byte(`{"id": ""}`), circuit); err != nil {
		return nil, err
	}
	return draftOf(game, circuit, 0)
}

func editDraft(r *http.Request) (any, error) {
	game, err := editable(r)
	var e edit
	if err == nil {
		err = decode(r, &e)
	}
	if err != nil {
		return nil, err
	}
	circuit := game.NewCircuit()
	if err := json.Unmarshal(e.Circuit, circuit); err != nil {
		return nil, input.Errorf("the draft cannot be read: %w", err)
	}
	outline, spaces := game.Drafting.Outline(circuit)
	if e.Space < 0 || e.Space >= spaces || len(*outline) != spaces || slices.ContainsFunc(*outline, func(point []int) bool { return len(point) != 2 }) {
		return nil, input.Errorf("the draft has no such space, or no point of its outline for each")
	}
	if e.Pull != nil {
		*outline = drawing.Pulled(*outline, e.Space, complex(e.Pull[0], e.Pull[1]))
	}
	for _, control := range slices.Concat(game.Drafting.Controls(circuit, e.Space)) {
		if control.Label == e.Control {
			if err := control.Set(e.Value); err != nil {
				return nil, err
			}
		}
	}
	if _, spaces = game.Drafting.Outline(circuit); spaces == 0 {
		return nil, input.Errorf("that is the last of the circuit")
	} else if spaces != len(*outline) {
		*outline = drawing.Resampled(*outline, spaces)
	}
	return draftOf(game, circuit, min(e.Space, spaces-1))
}

func draftOf(game *adapter.Game, circuit engine.Document, space int) (d draft, err error) {
	d = draft{Space: space, Title: words.Capital(game.Drafting.SpaceName(space))}
	d.Whole, d.Here = game.Drafting.Controls(circuit, space)
	if d.Circuit, err = json.Marshal(circuit); err != nil {
		return d, err
	}
	if err := circuit.Validate(); err != nil {
		d.Faults = []string{err.Error()}
		return d, nil //nolint:nilerr // a draft shows its fault
	}
	picture := game.Draw(circuit)
	d.Stage = &stage{Names: []string{}, SVG: picture.Bare(), Spots: picture.Spots}
	if picture.TouchesItself() {
		d.Remarks = []string{"The road touches itself. That changes no race, and a printed board is laid out apart."}
	}
	if linted, ok := circuit.(interface{ Lint() error }); ok {
		if err := linted.Lint(); err != nil {
			d.Faults = []string{err.Error()}
			return d, nil //nolint:nilerr // a draft shows its fault
		}
	}
	text, err := yamlfile.MarshalFor(game.Name(), game.Raced(circuit, new(spec.Spec)))
	d.YAML = strings.Replace(string(text), "id: \"\"\n", "", 1)
	return d, err
}
