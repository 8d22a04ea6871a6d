package drawing

import (
	"encoding/xml"
	"math/cmplx"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/generate"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestALaidOutTrackIsAClosedRingThatIsNoCircle(t *testing.T) {
	for seed := range uint64(12) {
		board := want.Must(generate.Circuit(formula.Game{}, seed)).(*formula.Board)
		for _, p := range []plan{heatPlan(want.Must(generate.Circuit(heat.Game{}, seed)).(*heat.Circuit)), boardPlan(board)} {
			points, nearest, farthest := p.layOut(), 1e9, 0.0
			for i, a := range points {
				nearest, farthest = min(nearest, cmplx.Abs(a)), max(farthest, cmplx.Abs(a))
				for j, b := range points[:i] {
					gap, apart := cmplx.Abs(a-b), min(i-j, len(points)-i+j)
					if apart == 1 && (gap < 0.99 || gap > 1.01) || apart > 5 && gap < p.width {
						t.Fatalf("seed %d: spaces %d and %d lie %.2f apart", seed, j, i, gap)
					}
				}
			}
			want.Equal(t, "it has corners", farthest > 1.2*nearest, true)
		}
	}
}

func TestADrawingIsWellFormedAndKeepsNamesAsText(t *testing.T) {
	const name = `<script>"A & B"</script>`
	board := want.Must(generate.Circuit(formula.Game{}, 1)).(*formula.Board)
	board.Name = name
	tiny := &heat.Circuit{Name: name, Spaces: 10, Laps: 1, Corners: []heat.Corner{{At: 0, Limit: 1}, {At: 1, Limit: 30}}}
	dot := *tiny
	for range dot.Spaces {
		dot.Outline = append(dot.Outline, []int{3, 3})
	}
	for _, circuit := range []engine.Document{board, tiny, &dot} {
		var picture struct {
			Title    string     `xml:"title"`
			Polygons []struct{} `xml:"g>polygon"`
		}
		svg := SVG(circuit)
		want.NoError(t, xml.Unmarshal(svg, &picture))
		want.Equal(t, "title, spaces drawn, NaN", []any{picture.Title, len(picture.Polygons) >= 20, strings.Contains(string(svg), "NaN")}, []any{name, true, false})
	}
}
