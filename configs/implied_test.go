package configs_test

import (
	"testing"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestANameOrAFileImpliesItsGame(t *testing.T) {
	for _, c := range []struct {
		configs.Selection
		game string
	}{
		{configs.Selection{Circuits: []string{"random:7", "Oval"}, Rules: []string{"summary"}}, "formula"},
		{configs.Selection{Circuits: []string{"italy"}}, "heat"},
		{configs.Selection{Season: "1961"}, "heat"},
		{configs.Selection{Rules: []string{file(t, "gauges: {tyres: 5}")}}, "formula"},
		{configs.Selection{Circuits: []string{"random:7"}, Rules: []string{"summary"}}, ""},
	} {
		want.Equal(t, "the game", want.Must(configs.ImpliedGame(c.Selection)), c.game)
	}
}
