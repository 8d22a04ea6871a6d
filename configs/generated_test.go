package configs_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// Runs name generated circuits by seed alone, so these digests must never change.
func TestGeneratedCircuitsStayAsTheyAre(t *testing.T) {
	for game, digest := range map[string]string{"heat": "90565b81efb76acd", "formula": "653aeae8eb6ab673"} {
		circuits := want.Must(env.Open(env.Spec{Game: game, Circuits: []string{"random:1-2000"}})).Catalog().Circuits()
		want.Equal(t, game, fmt.Sprintf("%.8x", sha256.Sum256(want.Must(json.Marshal(circuits)))), digest)
	}
}

func TestGeneratedCircuitsRaceLikeTheRealOnes(t *testing.T) {
	for game, c := range map[string]struct {
		driver    string
		real      []string
		tolerance float64
	}{"heat": {"legend", nil, 0.15}, "formula": {"cautious", []string{"classic"}, 0.2}} {
		rounds := func(circuits []string) float64 {
			s := want.Must(env.Open(env.Spec{Game: game, Circuits: circuits, Cars: []int{1}}))
			return want.Must(agents.Match{Series: s, Driver: want.Must(agents.Open(s, c.driver))[0], Races: 200}.Play(t.Context())).MeanRounds
		}
		if ratio := rounds([]string{"random:1-30"}) / rounds(c.real); ratio < 1-c.tolerance || ratio > 1+c.tolerance {
			t.Errorf("%s: generated circuits take %.2f times the rounds of the real ones", game, ratio)
		}
	}
}

func TestARangeCountsAsOneEntryOfAList(t *testing.T) {
	s, counts := want.Must(env.Open(env.Spec{Circuits: []string{"usa", "Random: 5-9"}})), map[string]int{}
	for n := range uint64(200) {
		counts[s.Catalog().Circuits()[s.Setup(1, n).Circuit].Label()]++
	}
	want.Equal(t, "races on usa, and circuits raced", []int{counts["usa"], len(counts)}, []int{100, 6})
	for name, cause := range map[string]string{"random:": "names no generated circuit", "random:9-5": "runs upwards", "random:1-3": "one is needed", "random:1-99999": "at most 2000"} {
		_, err := configs.Circuit(heat.Game{}, name)
		want.Error(t, err, cause)
	}
}
