package spec_test

import (
	"testing"

	"github.com/pitwall-rl/pitwall/env/spec"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestOverFillsInWhatIsLeftOut(t *testing.T) {
	base := spec.Spec{Game: "heat", Circuits: []string{"usa"}, Laps: 3, Draft: []bool{true}, IgnoreGravel: true}
	got := spec.Spec{Season: "1961", Rules: []string{}, Draft: []bool{false}}.Over(base)
	want.Equal(t, "the spec", got, spec.Spec{Game: "heat", Season: "1961", Laps: 3, Draft: []bool{false}, IgnoreGravel: true})
	want.Equal(t, "no change", spec.Spec{}.Over(base), base)
}
