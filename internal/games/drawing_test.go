package games_test

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestADrawingIsWellFormedAndKeepsNamesAsText(t *testing.T) {
	const name = `<script>"A & B"</script>`
	board := want.Must(configs.Circuit(formula.Game{}, "random:1")).(*formula.Board)
	board.Name = name
	tiny := &heat.Circuit{Name: name, Spaces: 10, Laps: 1, Corners: []heat.Corner{{At: 0, Limit: 1}, {At: 1, Limit: 30}}}
	dot := *tiny
	for range dot.Spaces {
		dot.Outline = append(dot.Outline, []int{3, 3})
	}
	for circuit, game := range map[engine.Document]engine.Game{board: formula.Game{}, tiny: heat.Game{}, &dot: heat.Game{}} {
		var picture struct {
			Title    string     `xml:"title"`
			Polygons []struct{} `xml:"g>polygon"`
		}
		svg := games.Of(game).Draw(circuit).SVG()
		want.NoError(t, xml.Unmarshal(svg, &picture))
		want.Equal(t, "title, spaces drawn, NaN", []any{picture.Title, len(picture.Polygons) >= 20, strings.Contains(string(svg), "NaN")}, []any{name, true, false})
	}
}
