package balance

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/stats"
)

// The sections of a report, as [Measure.Section] names them.
const (
	fairness  = "fairness"
	skill     = "skill"
	drama     = "drama"
	pace      = "pace"
	track     = "track"
	mechanics = "mechanics"
	cards     = "cards"
)

// The units. A share is from 0 to 1, and wins are a difference of two shares.
const (
	share  = "share"
	wins   = "wins"
	rating = "rating"
)

// sums looks up a tally over some batches.
type sums func(key string) float64

// A gauge says how a figure comes of the sums.
type gauge struct {
	id, section, label, unit string
	of                       func(sums) float64
	// leastError is a floor for a figure whose batches may show no spread.
	leastError func(sums) float64
	// interval keeps within what is possible. It is nil for Student's.
	interval func(stats.Estimate, sums) [2]float64
	// evenP is the p-value against even with the spread that even itself implies. The spread that is seen will not do
	// alone: it shrinks with the figure, so that a card which happens never to win would seem sure to be bad.
	evenP func(*sample) float64
	// even is what it would be if the grid, the mechanic or the card made no difference; NaN if there is no such thing.
	even float64
	// kind and place group cards, and put a corner on its circuit.
	kind            string
	circuit, corner int
}

func ratio(id, section, label, unit, hits, tries string) gauge {
	return gauge{
		id: id, section: section, label: label, unit: unit, even: math.NaN(),
		of:         func(s sums) float64 { return s(hits) / s(tries) },
		leastError: func(s sums) float64 { return 1 / s(tries) },
		interval: func(e stats.Estimate, s sums) [2]float64 {
			if unit == share {
				return e.ShareInterval(s(tries), confidence)
			}
			return e.RateInterval(s(tries), confidence)
		},
	}
}

// winsGauge is the share of some races that one of the cars wins.
func winsGauge(id, section, label, won, races string, cars int) gauge {
	g := ratio(id, section, label, share, won, races)
	g.even = 1 / float64(cars)
	g.evenP = func(s *sample) float64 { return stats.BinomialP(s.total[won], s.total[races], 1/float64(cars)) }
	return g
}

// mechanicGauge is an even share less the wins of the seat that may not use a mechanic.
func mechanicGauge(m adapter.Mechanic, cars int) gauge {
	key := "mechanic." + m.ID
	won := winsGauge(key, mechanics, m.Label, key+".wins", key+".races", cars)
	lost := won
	lost.unit, lost.even, lost.of = wins, 0, func(s sums) float64 { return won.even - won.of(s) }
	lost.interval = func(e stats.Estimate, s sums) [2]float64 {
		e.Value = won.of(s)
		ci := won.interval(e, s)
		return [2]float64{won.even - ci[1], won.even - ci[0]}
	}
	return lost
}

// gauges lists all that can be measured of a variant. Those without races come out as NaN, and are dropped.
func (p *plan) gauges(series *env.Series, total tally) (all []gauge) {
	g, catalog, cars := p.game(), series.Catalog(), series.Spec().Cars[0]
	if cars > 1 {
		for slot := range cars {
			id := fmt.Sprint("slot.", slot+1)
			all = append(all, winsGauge(id, fairness, "wins from "+g.Slot(catalog, slot), id, "races", cars))
		}
		all = append(all, p.ladderGauges()...)
		all = append(all,
			ratio("lead_changes", drama, "lead changes a race", "", "lead_changes", "races"),
			ratio("halfway_leader_wins", drama, "races won by the halfway leader", share, "halfway_leader_wins", "halfway"),
			ratio("comebacks", drama, "races won from the back half at halfway", share, "comebacks", "halfway"),
			ratio("margin", drama, "winning margin in "+g.Step, "", "margin", "races"),
			ratio("close_finishes", drama, "races in which the first two finish in one round", share, "close_finishes", "races"),
		)
	}
	all = append(all,
		ratio("rounds", pace, "the winner's rounds", "", "rounds", "races"),
		ratio("decisions", pace, "decisions a race", "", "decisions", "races"),
		ratio("stalled", pace, "stalled races", share, "stalled", "races"),
	)
	if total.isFollowed() {
		all = append(all, costGauges(g, cars)...)
	}
	all = append(all, cornerGauges(g, series, total.isFollowed() && cars > 1)...)
	for _, m := range g.Mechanics {
		all = append(all, mechanicGauge(m, cars))
	}
	return append(all, cardGauges(total)...)
}

// costGauges measure what a race takes of the cars and the players.
func costGauges(g *adapter.Study, cars int) (all []gauge) {
	if cars > 1 {
		all = append(all, ratio("overtakes", drama, "overtakes by a car in a race", "", "overtakes", "cars"))
	}
	all = append(all,
		ratio("spent", pace, g.Cost+" spent by a car in a race", "", "spent", "cars"),
		ratio("spins", pace, "spins by a car in a race", "", "spins", "cars"),
	)
	if t := g.Table; t != (adapter.TablePace{}) {
		minutes := ratio("minutes", pace, "minutes at the table", "", "turns", "races")
		minutes.interval, minutes.of = nil, func(s sums) float64 {
			return t.SetUpMinutes + (t.RoundSeconds*s("table_rounds")+t.TurnSeconds*s("turns"))/60/s("races")
		}
		all = append(all, minutes)
	}
	return all
}

// choicesGauge takes each duel of two drivers to be decided either by their choices or by a coin, and gives the share of the first.
func (p *plan) choicesGauge() gauge {
	ahead, behind := pairKey(ladder, 0, 1), pairKey(ladder, 1, 0)
	duels := func(s sums) float64 { return s(ahead) + s(behind) }
	return gauge{
		id: "choices", section: skill, unit: share, even: math.NaN(),
		label:      fmt.Sprintf("duels of %s and %s that choices decide, not luck", p.Labels[0], p.Labels[1]),
		of:         func(s sums) float64 { return math.Abs(s(ahead)-s(behind)) / duels(s) },
		leastError: func(s sums) float64 { return 2 / duels(s) },
		interval: func(e stats.Estimate, s sums) [2]float64 {
			won := e
			won.Value, won.Error, won.Sampling = (1+e.Value)/2, e.Error/2, e.Sampling/2
			ci := won.ShareInterval(duels(s), confidence)
			return [2]float64{max(0, min(e.Value, 2*ci[0]-1)), max(e.Value, 2*ci[1]-1)}
		},
	}
}

func (p *plan) ladderGauges() (all []gauge) {
	if len(p.Labels) > 1 {
		all = append(all, p.choicesGauge())
	}
	for rung := range len(p.Labels) - 1 {
		ahead, behind := pairKey(ladder, rung, rung+1), pairKey(ladder, rung+1, rung)
		all = append(all, gauge{
			id: fmt.Sprint("gap.", rung+1), section: skill, label: fmt.Sprintf("rating of %s over %s", p.Labels[rung], p.Labels[rung+1]), unit: rating, even: math.NaN(),
			of: func(s sums) float64 {
				if s(ahead)+s(behind) == 0 {
					return math.NaN()
				}
				return 400 * math.Log10((s(ahead)+0.5)/(s(behind)+0.5)) // the halves keep a clean sweep finite
			},
			leastError: func(s sums) float64 {
				const few = 10
				fewer := min(s(ahead), s(behind)) + 0.5
				if fewer < few { // too few to show their spread
					return 400 / math.Ln10 * math.Sqrt(1/(s(ahead)+0.5)+1/(s(behind)+0.5))
				}
				return 400 / math.Ln10 / fewer
			},
		})
	}
	return append(all, ratio("upsets", skill, "races won by a weaker driver", share, "ladder.upsets", "ladder.races"))
}

func cornerGauges(g *adapter.Study, series *env.Series, withPasses bool) (all []gauge) {
	kinds := [][2]string{{"paid", g.Cost + " paid"}, {"spins", "spins"}, {"blocked", "blocked moves"}}
	if withPasses {
		kinds = append(kinds, [2]string{"passes", "overtakes"})
	}
	for circuit := range min(len(series.Catalog().Circuits()), mostMapped) {
		c := g.Course(series.Catalog(), circuit)
		for corner, at := range c.Corners {
			for _, what := range kinds {
				key := cornerKey(what[0], circuit, corner)
				one := ratio(key, track, fmt.Sprintf("%s a lap at %s's corner at %d", what[1], c.Name, at), "", key, cornerKey("laps", circuit, 0))
				one.kind, one.circuit, one.corner = what[0], circuit, corner
				all = append(all, one)
			}
		}
	}
	return all
}

// cardGauges compares each card with all of its kind.
func cardGauges(total tally) (all []gauge) {
	const leastHeld = 30
	for _, key := range slices.Sorted(maps.Keys(total)) {
		card, isCount := strings.CutPrefix(key, "held.")
		kind, name, isCard := strings.Cut(card, ".")
		if !isCount || !isCard || total[key] < leastHeld {
			continue
		}
		all = append(all, cardGauge(kind, name))
	}
	return all
}

func cardGauge(kind, name string) gauge {
	card := kind + "." + name
	own, average := ratio(card, cards, name, share, "gain."+card, "held."+card), ratio(kind, cards, kind, share, "gain."+kind, "held."+kind)
	g := gauge{id: card, section: cards, label: name, unit: wins, kind: kind, leastError: own.leastError, of: func(s sums) float64 { return own.of(s) - average.of(s) }}
	if kind == adapter.Weather {
		g.unit, g.evenP = "rounds", func(s *sample) float64 {
			pooled := s.resample(average).estimate().Ungrouped()
			pooled.Value = g.of(s.sum) / math.Sqrt(max(1e-9, s.total["held."+kind]/s.total["held."+card]-1))
			return pooled.P()
		}
		return g
	}
	g.interval = func(e stats.Estimate, s sums) [2]float64 {
		e.Value = own.of(s)
		ci := own.interval(e, s)
		return [2]float64{ci[0] - average.of(s), ci[1] - average.of(s)}
	}
	g.evenP = func(s *sample) float64 {
		return stats.FisherP(s.total["gain."+card], s.total["held."+card], s.total["gain."+kind], s.total["held."+kind])
	}
	return g
}
