package balance

import (
	"slices"
	"testing"
)

func TestASmallChangeGetsTheDigitsThatShowIt(t *testing.T) {
	v := Outcome{Differs: true, Measures: []Measure{{
		Section: track, Label: "spins", Value: 0.012,
		Baseline: &Test{Difference: 0.004, CI: [2]float64{0.003, 0.005}, Verdict: "higher"},
	}}}
	want := []string{"Spins: up from 0.008 to 0.012 (a change of 0.003 to 0.005)."}
	if got := v.changes(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
