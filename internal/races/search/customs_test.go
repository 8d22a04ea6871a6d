package search

import (
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestOnlyAChoiceThatWorldsAgreeOnBecomesACustom(t *testing.T) {
	for name, test := range map[string]struct {
		choices []engine.Action
		chance  float32
		custom  engine.Action
	}{
		"one sure":        {[]engine.Action{4}, 1, undecided},
		"two sure":        {[]engine.Action{4, 4}, 1, 4},
		"two doubtful":    {[]engine.Action{4, 4}, 0.6, undecided},
		"three doubtful":  {[]engine.Action{4, 4, 4}, 0.6, 4},
		"one out of line": {[]engine.Action{4, 5, 4, 4, 4}, 1, undecided},
	} {
		known, met := customs{}, situation{seat: 1}
		for _, choice := range test.choices {
			known.note(met, choice, test.chance)
		}
		want.Equal(t, name, known.of(met), test.custom)
		want.Equal(t, name+", for another seat", known.of(situation{seat: 2}), undecided)
	}
}
