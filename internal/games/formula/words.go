package formula

import (
	"cmp"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
)

func title(board engine.Document) string {
	b := board.(*formula.Board)
	return cmp.Or(b.Name, b.ID)
}

func reveals(e engine.Event) bool {
	kind := e.Detail.(formula.Event).Kind
	return kind == formula.Threw || kind == formula.Pitted
}
