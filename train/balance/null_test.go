package balance

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

var nullStudies = flag.Int("null-studies", 8, "how many studies to simulate for each budget, number of trainings and size of their effect")

// A simulator makes up the sums of a game in which no variant, slot, mechanic or card matters.
type simulator struct {
	rng   *rand.Rand // nil for the expected sums
	races float64    // in a batch
	// effect is the standard deviation among trainings, in sampling errors of one training's races.
	effect float64
	shifts map[string]float64 // of the present training
}

// mean shifts a chance or a rate for the present training, by little enough that it stays positive.
func (s *simulator) mean(key string, mean, variance, tries float64) float64 {
	if s.rng == nil {
		return mean
	}
	if _, ok := s.shifts[key]; !ok {
		s.shifts[key] = s.rng.NormFloat64()
	}
	return mean + s.shifts[key]*min(s.effect*math.Sqrt(variance/tries/batchesAPart), variance/6)
}

func (s *simulator) binomial(tries, chance float64) float64 {
	if s.rng == nil || tries == 0 {
		return tries * chance
	}
	return distuv.Binomial{N: tries, P: chance, Src: s.rng}.Rand()
}

func (s *simulator) hits(key string, tries, chance float64) float64 {
	return s.binomial(tries, s.mean(key, chance, chance*(1-chance), s.races))
}

func (s *simulator) events(key string, tries, rate float64) float64 {
	if s.rng == nil || tries == 0 {
		return tries * rate
	}
	return distuv.Poisson{Lambda: tries * s.mean(key, rate, rate, s.races), Src: s.rng}.Rand()
}

func (s *simulator) batch() tally {
	n := s.races
	t := tally{"races": n, "halfway": n, "ladder.races": n, "mechanic.boost.races": n, cornerKey("laps", 0, 0): 12 * n}
	for slot, left := 1, n; slot <= 6; slot++ {
		key := fmt.Sprint("slot.", slot)
		if t[key] = left; slot < 6 {
			t[key] = s.hits(key, left, 1/float64(7-slot))
		}
		left -= t[key]
	}
	for i, key := range []string{"halfway_leader_wins", "comebacks", "close_finishes", "ladder.upsets", "mechanic.boost.wins", "stalled"} {
		t[key] = s.hits(key, n, []float64{0.23, 0.31, 0.8, 0.18, 1.0 / 6, 0.001}[i])
	}
	for i, key := range []string{"lead_changes", "margin", "rounds", "decisions"} {
		t[key] = s.events(key, n, []float64{9, 3.5, 15, 340}[i])
	}
	// What happens in one race comes in lumps: two pairs at once, several Heat, a queue of cars.
	for rung, chance := range []float64{0.75, 0.97} {
		ahead := pairKey(ladder, rung, rung+1)
		t[ahead] = 2 * s.hits(ahead, 2*n, chance)
		t[pairKey(ladder, rung+1, rung)] = 4*n - t[ahead]
	}
	for corner, rate := range []float64{0.005, 0.05, 0.5, 5} {
		for lump, what := range []string{"spins", "blocked", "paid"} {
			key := cornerKey(what, 0, corner)
			t[key] = float64(lump+1) * s.events(key, n, rate)
		}
	}
	for card := range 12 {
		kind := []string{adapter.Upgrade, adapter.Weather}[card/8]
		key, held := fmt.Sprint(kind, ".", card), s.binomial(n, 0.5)
		gain := s.hits(key, held, 1.0/6)
		if kind == adapter.Weather {
			gain = 14*held + s.events(key, held, 1)
		}
		t["held."+key], t["gain."+key] = held, gain
		t["held."+kind] += held
		t["gain."+kind] += gain
	}
	return t
}

func (s *simulator) sample(p *plan) *sample {
	var batches []tally
	for range p.groups() {
		s.shifts = map[string]float64{}
		for range batchesAPart {
			batches = append(batches, s.batch())
		}
	}
	return newSample(batches, p.Budget.Trainings > 0)
}

// A frequency counts how often something holds.
type frequency struct{ held, of float64 }

func (f frequency) share() float64 { return f.held / f.of }

// exceeds allows for three standard errors of the simulation.
func (f frequency) exceeds(chance float64) bool {
	return f.held > f.of*chance+3*math.Sqrt(f.of*chance)
}

type frequencies map[string]frequency

func (all frequencies) add(key string, holds bool) {
	f := all[key]
	if f.of++; holds {
		f.held++
	}
	all[key] = f
}

// note adds a simulated study. Intervals of what is expected under 30 times are kept apart: counts so small cannot hit 95%.
func (all frequencies) note(t *testing.T, a *analysis, truth map[string]float64, expected tally) {
	t.Helper()
	anyFalse := false
	for _, v := range a.Variants {
		for _, m := range v.Measures {
			if m.gauge.interval != nil && m.Unit != wins && m.CI[0] < 0 || m.Unit == share && m.CI[1] > 1 || !(m.CI[0] <= m.Value && m.Value <= m.CI[1]) {
				t.Errorf("%s is %g, from %g to %g", m.ID, m.Value, m.CI[0], m.CI[1])
			}
			kind := m.Section
			if events, ok := expected[m.ID]; ok && events < 30 || m.ID == "gap.2" && expected["races"] < 200 {
				kind = "rare"
			}
			all.add("cover "+kind, m.CI[0] <= truth[m.ID] && truth[m.ID] <= m.CI[1])
			if d := m.Baseline; d != nil {
				all.add("cover change "+kind, d.CI[0] <= 0 && 0 <= d.CI[1])
				all.add("tail change", d.P < farTail)
			}
			if m.Even != nil {
				all.add("tail "+m.Section, m.Even.P < farTail)
			}
			anyFalse = anyFalse || m.Baseline.stands() || m.Even.stands()
		}
	}
	all.add("false study", anyFalse)
}

const farTail = 0.0005

func TestSimulatedNullsKeepToTheStatedErrors(t *testing.T) {
	t.Parallel()
	usa := want.Must(env.Open(env.Spec{Circuits: []string{"usa"}}))
	all := frequencies{}
	for _, trainings := range []int{0, 3, 4, 6, 12} {
		for _, races := range []int{100, 10_000} {
			p := &plan{Game: "heat", Drivers: []string{"champion", "racer", "cautious"}, Budget: Budget{Races: races, Trainings: trainings}, Arms: make([]arm, 2)}
			p.Labels = p.Drivers
			inABatch := float64(races / p.groups() / batchesAPart)
			truth, vast := map[string]float64{}, (&simulator{races: 1e9}).sample(p)
			for _, g := range p.gauges(usa, vast.total) {
				truth[g.id] = g.of(vast.sum)
			}
			expected, own := (&simulator{races: inABatch}).sample(p).total, frequencies{}
			for i, effect := range []float64{0, 1, 3} {
				s := &simulator{rng: rand.New(rand.NewPCG(uint64(races+trainings), uint64(i))), races: inABatch, effect: effect * float64(min(trainings, 1))}
				for range *nullStudies {
					own.note(t, p.weigh([]*env.Series{usa, usa}, []*sample{s.sample(p), s.sample(p)}), truth, expected)
				}
			}
			for _, key := range slices.Sorted(maps.Keys(own)) {
				t.Logf("%2d trainings, %5d races: %-22s %7.3f%% of %.0f", trainings, races, key, 100*own[key].share(), own[key].of)
				all[key] = frequency{all[key].held + own[key].held, all[key].of + own[key].of}
			}
		}
	}
	for key, f := range all {
		var holds bool
		switch key {
		case "false study":
			holds = !f.exceeds(alpha)
		case "tail change", "tail " + fairness, "tail " + mechanics, "tail " + cards:
			holds = !f.exceeds(farTail)
		case "cover rare", "cover change rare":
			holds = f.share() >= 0.93
		default:
			missed := frequency{f.of - f.held, f.of}
			holds = !missed.exceeds(0.07) && !f.exceeds(0.97) && missed.share() > 0.02
		}
		if !holds {
			t.Errorf("%s: %.3f%% of %.0f", key, 100*f.share(), f.of)
		}
	}
}

func TestACardThatHappensNeverToWinGetsNoVerdict(t *testing.T) {
	var batches []tally
	for range 48 {
		batches = append(batches, tally{"held.upgrade.a": 1, "held.upgrade": 61, "gain.upgrade": 10})
	}
	s, g := newSample(batches, false), cardGauge(adapter.Upgrade, "a")
	want.Equal(t, "the chance of no win in 48, either way", fmt.Sprintf("%.4f", g.evenP(s)), "0.0003")
}

func TestBatchesHoldWholeCyclesOfTheCircuits(t *testing.T) {
	sizes := func(races, cycle int) (sizes [batchesAPart]int) {
		for n := range races {
			sizes[batchOf(n, races, cycle)]++
		}
		return sizes
	}
	want.Equal(t, "42 races on four circuits", sizes(42, 4), []int{8, 4, 4, 4, 8, 4, 4, 6})
	want.Equal(t, "too few races for that", sizes(16, 4), []int{2, 2, 2, 2, 2, 2, 2, 2})
}
