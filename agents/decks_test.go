package agents_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// The targets are for scripts/automa. This only notices cards that no longer fit the champion or the rules.
func TestTheShippedLevelsNeedNoFitAndKeepTheirMeaning(t *testing.T) {
	for _, game := range env.Games() {
		official := want.Must(env.Open(env.Spec{Game: game.Name(), Circuits: configs.Circuits(game)}))
		for level := 1; level <= automa.Levels; level++ {
			file, fitting := want.Must(automa.Load(game.Name(), fmt.Sprint(level))), &agents.Fitting{Series: official}
			want.Equal(t, "the cards for the official circuits", want.Must(fitting.Cards(t.Context(), &file.Design)), file.Circuits)
			wins := stat.Mean(want.Must(fitting.ChampionWins(t.Context(), &file.Design, engine.DefaultCars, 400/len(file.Circuits))), nil)
			want.Below(t, fmt.Sprint("how far off level ", level, " is in ", game.Name()), math.Abs(wins-automa.ChampionWins(level)), 0.1)
		}
	}
}

func TestALevelIsWorkedOutForAUsersCircuitAndRules(t *testing.T) {
	dir := t.TempDir()
	circuit, rules := filepath.Join(dir, "ring.yaml"), filepath.Join(dir, "house.yaml")
	want.NoError(t, os.WriteFile(circuit, []byte("game: heat\nspaces: 50\nlaps: 2\nheat: 5\nstress: 2\ncorners: [{at: 30, limit: 3}]"), 0o644))
	want.NoError(t, os.WriteFile(rules, []byte("game: heat\nboost_cost: 2"), 0o644))
	wins := play(t, match(env.Spec{Circuits: []string{circuit}, Rules: []string{rules}}, 900, "champion", "automa:3")).WinRate
	want.Below(t, "how far off level 3 is", math.Abs(wins-automa.ChampionWins(3)), 0.1)
}

func TestTheCharactersDiffer(t *testing.T) {
	for _, game := range env.Games() {
		design := func(name string) automa.Design { return want.Must(automa.Load(game.Name(), name)).Design }
		want.Above(t, "the late braker's spins", design("late-braker").Style.Spins, design("steady").Style.Spins+20)
		want.Above(t, "the closer's gain on the last lap", design("closer").Style.Surge, design("steady").Style.Surge)
	}
}

func TestADecksFileReadsBackAndNamesItsFaults(t *testing.T) {
	file, path := want.Must(automa.Load("heat", "closer")), filepath.Join(t.TempDir(), "mine.yaml")
	text := string(want.Must(file.YAML()))
	want.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	want.Equal(t, "the deck", want.Must(automa.Load("", path)), file)
	want.NoError(t, os.WriteFile(path, []byte(strings.Replace(text, "level: 3", "level: 7", 1)), 0o644))
	_, err := automa.Load("", path)
	want.Error(t, err, "mine.yaml:5", "use 1 to 5")
}
