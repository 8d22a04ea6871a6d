package board

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"math/cmplx"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
)

var wildCircuits = flag.Int("wild", 4, "how many wild circuits of each game to lay out")

func cross(a, b complex128) float64 { return imag(cmplx.Conj(a) * b) }

func isInside(p complex128, polygon []complex128) (inside bool) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if (imag(a) > imag(p)) != (imag(b) > imag(p)) && (cross(b-a, p-a) > 0) == (imag(b) > imag(a)) {
			inside = !inside
		}
	}
	return inside
}

// carOn finds room for a rectangle in a patch, whose points run along one side and back along the other. It is nil if there is none.
func carOn(patch []complex128, length, width float64) []complex128 {
	side := len(patch) / 2
	left, right := patch[side/2], patch[len(patch)-1-side/2]
	across := (right - left) / complex(cmplx.Abs(right-left), 0)
	for _, share := range []float64{0.5, 0.47, 0.53, 0.44, 0.56} {
		middle, x, y := left+(right-left)*complex(share, 0), across*complex(0, length/2), across*complex(width/2, 0)
		car := []complex128{middle + x + y, middle + x - y, middle - x - y, middle - x + y}
		if !slices.ContainsFunc(car, func(p complex128) bool { return !isInside(p, patch) }) && !slices.ContainsFunc(patch, func(p complex128) bool { return isInside(p, car) }) {
			return car
		}
	}
	return nil
}

func checkBoard(t *testing.T, game *adapter.Game, circuit engine.Document, length, width float64) {
	t.Helper()
	picture, scale := toScale(game, circuit, length, width)
	patches := lists.Keep(picture.Shapes, func(s drawing.Shape) bool { return s.HoldsCar })
	boxes := lists.Map(patches, func(s drawing.Shape) drawing.Box { return s.Box() })
	if len(patches) < 20 {
		t.Fatalf("%s has %d spaces", circuit.Label(), len(patches))
	}
	for i, patch := range patches {
		car := carOn(patch.Points, length/scale, width/scale)
		if car == nil {
			t.Fatalf("%s: patch %d of %d holds no car of %g by %g mm", circuit.Label(), i, len(patches), length, width)
		}
		for j, other := range patches {
			if i != j && boxes[i].Overlaps(boxes[j]) && slices.ContainsFunc(car, func(p complex128) bool { return isInside(p, other.Points) }) {
				t.Fatalf("%s: the car on patch %d stands on patch %d too", circuit.Label(), i, j)
			}
		}
	}
	labels := lists.Keep(picture.Shapes, func(s drawing.Shape) bool { return s.Kind == drawing.Text })
	for i, label := range labels {
		for _, other := range labels[:i] {
			if label.Box().Overlaps(other.Box()) {
				t.Errorf("%s: the labels %q and %q overlap", circuit.Label(), label.Text, other.Text)
			}
		}
	}
}

func TestEveryPrintedSpaceHoldsACar(t *testing.T) {
	for _, game := range games.All() {
		names := configs.Circuits(game.Game)
		for seed := range *wildCircuits {
			names = append(names, fmt.Sprint("wild:", seed+1))
		}
		for _, name := range names {
			checkBoard(t, game, want.Must(configs.Circuit(game.Game, name)), game.Board.CarLength, game.Board.CarWidth)
		}
		checkBoard(t, game, want.Must(configs.Circuit(game.Game, names[0])), 70, 30)
	}
	crowded := &heat.Circuit{ID: "crowded", Spaces: 10, Laps: 1}
	for at := range 6 {
		crowded.Corners = append(crowded.Corners, heat.Corner{At: at, Limit: 1, Chicane: at%2 == 1, Name: strings.Repeat("W", 40)})
	}
	checkBoard(t, games.Of(heat.Game{}), crowded, 30, 15)
}

func TestTheSheetsCoverTheWholeBoard(t *testing.T) {
	game := games.Of(heat.Game{})
	p := new(printer)
	p.picture, p.scale = toScale(game, want.Must(configs.Circuit(game.Game, "spain")), 30, 15)
	p.frame = p.picture.Frame()
	tiling := p.bestTiling(210 + 297i)
	for _, s := range p.picture.Shapes {
		box := s.Box()
		for _, corner := range []complex128{box.Low, box.High} {
			point := drawing.Box{Low: corner, High: corner + 1e-9 + 1e-9i}
			if !slices.ContainsFunc(tiling.tiles, func(tile image.Point) bool { return tiling.core(tile).Overlaps(point) }) {
				t.Fatalf("no sheet has the point %v", corner)
			}
		}
	}
	first, next := tiling.part(image.Pt(0, 0)), tiling.part(image.Pt(1, 1))
	want.Equal(t, "what two sheets share, in mm", fmt.Sprintf("%.1f", (first.High-next.Low)*complex(p.scale, 0)), "(10.0+10.0i)")
}

func TestARulesetsOwnCardsArePrinted(t *testing.T) {
	for rules, cards := range map[string]int{
		"game: heat": 0,
		"game: heat\nmodules: {garage: mixed}\ndeck: {speed_cards: [1, 2, 3, 6]}\ngarage: {advanced: {nitro: {new: true, speed: 9}, body_6: {speed: 6, heat: 2}}}": 3*4 + 2 + 2,
		"game: formula\ntactics_dealt: 1\ntactic_cards: [{id: gear_change, copies: 8, extra_squares: 2}, {id: dash, copies: 3, extra_squares: 5}]":                 2 + 3,
	} {
		path := filepath.Join(t.TempDir(), "house.yaml")
		want.NoError(t, os.WriteFile(path, []byte(rules), 0o644))
		catalog := want.Must(env.Open(env.Spec{Rules: []string{path}, Circuits: []string{"random:1"}})).Catalog()
		for _, paper := range Papers[1:] {
			r := want.Must(Print(catalog, Options{Paper: paper, Cars: 4}))
			pages := r.Sheets + (cards+8)/9
			if paper != Poster {
				pages++
			}
			want.Equal(t, rules+": its cards and pages on "+paper, []int{r.Cards, bytes.Count(r.PDF, []byte("/Type /Page\n"))}, []int{cards, pages})
		}
	}
}
