package balance

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/env"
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
	// leastError, if set, is a floor for a figure whose batches show no spread when one side always wins.
	leastError func(sums) float64
	// hits and tries are the keys of a plain ratio.
	hits, tries string
	// even is what it would be if the grid, the mechanic or the card made no difference; NaN if there is no such thing.
	even float64
	// kind and place group cards, and put a corner on its circuit.
	kind            string
	circuit, corner int
}

func ratio(id, section, label, unit, hits, tries string) gauge {
	return gauge{id: id, section: section, label: label, unit: unit, hits: hits, tries: tries, even: math.NaN(), of: func(s sums) float64 { return s(hits) / s(tries) }}
}

// gauges lists all that can be measured of a variant. Those without races come out as NaN, and are dropped.
func (p *plan) gauges(series *env.Series, total tally) (all []gauge) {
	g, catalog, cars := games[p.Game], series.Catalog(), series.Spec().Cars[0]
	if cars > 1 {
		for slot := range cars {
			id := fmt.Sprint("slot.", slot+1)
			wins := ratio(id, fairness, "wins from "+g.slot(catalog, slot), share, id, "races")
			wins.even = 1 / float64(cars)
			all = append(all, wins)
		}
		all = append(all, p.ladderGauges()...)
		all = append(all,
			ratio("lead_changes", drama, "lead changes a race", "", "lead_changes", "races"),
			ratio("halfway_leader_wins", drama, "races won by the halfway leader", share, "halfway_leader_wins", "halfway"),
			ratio("comebacks", drama, "races won from the back half at halfway", share, "comebacks", "halfway"),
			ratio("margin", drama, "winning margin in "+g.step, "", "margin", "races"),
			ratio("close_finishes", drama, "races in which the first two finish in one round", share, "close_finishes", "races"),
		)
	}
	all = append(all,
		ratio("rounds", pace, "the winner's rounds", "", "rounds", "races"),
		ratio("decisions", pace, "decisions a race", "", "decisions", "races"),
		ratio("stalled", pace, "stalled races", share, "stalled", "races"),
	)
	all = append(all, cornerGauges(g, series)...)
	for _, m := range g.mechanics {
		key := "mechanic." + m.id
		all = append(all, gauge{
			id: key, section: mechanics, label: m.label, unit: wins,
			of:         func(s sums) float64 { return 1/float64(cars) - s(key+".wins")/s(key+".races") },
			leastError: func(s sums) float64 { return 2 / s(key+".races") },
		})
	}
	return append(all, cardGauges(total)...)
}

func (p *plan) ladderGauges() (all []gauge) {
	for rung := range len(p.Labels) - 1 {
		ahead, behind := pairKey(rung, rung+1), pairKey(rung+1, rung)
		all = append(all, gauge{
			id: fmt.Sprint("gap.", rung+1), section: skill, label: fmt.Sprintf("rating of %s over %s", p.Labels[rung], p.Labels[rung+1]), unit: rating, even: math.NaN(),
			of: func(s sums) float64 {
				if s(ahead)+s(behind) == 0 {
					return math.NaN()
				}
				return 400 * math.Log10((s(ahead)+0.5)/(s(behind)+0.5)) // the halves keep a clean sweep finite
			},
			leastError: func(s sums) float64 { return 400 / math.Ln10 * math.Sqrt(1/(s(ahead)+0.5)+1/(s(behind)+0.5)) },
		})
	}
	return append(all, ratio("upsets", skill, "races won by a weaker driver", share, "ladder.upsets", "ladder.races"))
}

func cornerGauges(g *game, series *env.Series) (all []gauge) {
	for circuit := range min(len(series.Catalog().Circuits()), mostMapped) {
		c := g.course(series.Catalog(), circuit)
		for corner, at := range c.corners {
			for _, what := range [][2]string{{"paid", g.cost + " paid"}, {"spins", "spins"}, {"blocked", "blocked moves"}} {
				key := cornerKey(what[0], circuit, corner)
				one := ratio(key, track, fmt.Sprintf("%s a lap at %s's corner at %d", what[1], c.name, at), "", key, cornerKey("laps", circuit, 0))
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
		one := gauge{id: card, section: cards, label: name, unit: wins, kind: kind, of: func(s sums) float64 {
			return s("gain."+card)/s("held."+card) - s("gain."+kind)/s("held."+kind)
		}}
		if kind == weather {
			one.unit = "rounds"
		}
		all = append(all, one)
	}
	return all
}
