// Package bots holds Heat's scripted drivers.
//
// Their play is a yardstick and must be the same on every CPU, so each product
// that is added to something is wrapped in float32(), which stops the compiler
// from fusing the two.
package bots

import (
	"context"
	"unsafe"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

const (
	// sampledHands is how many hands stand for all at each state of the table.
	sampledHands = 96
	// tableSpaces bounds the laps that a table covers; earlier ones are like its first.
	tableSpaces = 200
)

type tableKey struct {
	track *heat.Track
	rules *heat.Figures
}

// A table has the rounds to go from each distance, gear and engine, for a lone
// car that is dealt a fresh hand each round and plays it as well as it can.
// It knows nothing of upgrades, tokens or floods, which count only in the present turn.
type table struct {
	tableKey
	finish  int
	cards   heat.Pile // all that a driver has
	engines int       // one more than the Heat among those
	entries []entry
}

type entry struct {
	rounds float32
	// burden is how many rounds each kind of card adds by being in the hand, in place of another.
	burden [heat.Heat + 1]float32
}

func (t *table) at(distance, gear, engine int) *entry {
	return &t.entries[(max(distance, 0)*heat.MaxGear+gear-1)*t.engines+min(engine, t.engines-1)]
}

// shift is what to add to a distance in a race of some length to find it in the table.
func (t *table) shift(distance, length int) int {
	shift := t.finish - length
	for distance+shift < 0 {
		shift += t.track.Spaces
	}
	return shift
}

// Bytes implements [memo.Table].
func (t *table) Bytes() int { return len(t.entries) * int(unsafe.Sizeof(entry{})) }

// newTable fills the one table that serves every car.
func newTable(ctx context.Context, key tableKey, _ int) (*table, error) {
	spaces := key.track.Spaces
	engine, stress := key.rules.UsualCards(key.track)
	t := &table{tableKey: key, finish: spaces * max(2, tableSpaces/spaces), cards: key.rules.Boxed + heat.Stress.Pile(stress) + heat.Heat.Pile(engine)}
	t.engines = t.cards.Count(heat.Heat) + 1
	t.entries = make([]entry, t.finish*heat.MaxGear*t.engines)
	hands := make([][]sample, t.engines)
	for engine := range hands {
		hands[engine] = t.sampleHands(engine)
	}
	flips := newOdds(t.rules, t.rules.Dealt&t.rules.SpeedCards)
	what := "studying " + key.track.Label()
	for distance := t.finish - 1; distance >= 0; distance-- {
		if err := progress.Report(ctx, what, float64(t.finish-1-distance)/float64(t.finish)); err != nil {
			return nil, err
		}
		// A turn can end where it began, so begin from a guess and improve on it.
		passes := 1
		if t.track.NextLine(distance).At == distance+1 {
			passes = 3
		}
		t.guess(distance)
		for range passes {
			t.fill(&outlook{table: t, from: distance, flips: &flips}, hands)
		}
	}
	return t, progress.Report(ctx, what, 1)
}

func (t *table) guess(distance int) {
	for gear := 1; gear <= heat.MaxGear; gear++ {
		for engine := range t.engines {
			t.at(distance, gear, engine).rounds = 1
			if distance+1 < t.finish {
				t.at(distance, gear, engine).rounds += t.at(distance+1, 1, engine).rounds
			}
		}
	}
}

// A sample is a hand with the plays that it allows, of which only speed and Stress matter.
type sample struct {
	hand  heat.Pile
	plays []play
}

type play struct{ gear, speed, stress int }

// sampleHands deals from a deck that holds all the Heat that the engine does
// not. Every engine gets the same shuffles, so that luck does not pass for Heat's worth.
func (t *table) sampleHands(inEngine int) []sample {
	type card struct {
		kind heat.Card
		nth  int
	}
	var cards []card
	for c := range heat.Heat + 1 {
		for nth := range t.cards.Count(c) {
			cards = append(cards, card{c, nth})
		}
	}
	var rng engine.RNG
	samples := make([]sample, sampledHands)
	for i := range samples {
		s, seen := &samples[i], map[play]bool{}
		engine.Shuffle(&rng, cards)
		for _, c := range cards {
			if s.hand.Size() < t.rules.Deck.Hand && (c.kind != heat.Heat || c.nth >= inEngine) {
				s.hand += c.kind.Pile(1)
			}
		}
		for a := engine.Action(0); heat.Meaning(a).Verb == heat.Play; a++ {
			m := heat.Meaning(a)
			if p := (play{int(m.Gear), t.rules.PlaySpeed(a), m.Cards.Count(heat.Stress)}); s.hand.Holds(m.Cards) && !seen[p] {
				seen[p], s.plays = true, append(s.plays, p)
			}
		}
	}
	return samples
}

// fill works out every entry at one distance.
func (t *table) fill(o *outlook, hands [][]sample) {
	known := make([]playMemo, t.engines)
	for engine, samples := range hands {
		var best [sampledHands][heat.MaxGear + 1]float32 // by the gear before the shift
		for i, s := range samples {
			best[i] = t.bestPlays(o, known, s, engine)
		}
		for gear := 1; gear <= heat.MaxGear; gear++ {
			*t.at(o.from, gear, engine) = summarise(samples, func(i int) float32 { return 1 + best[i][gear] })
		}
	}
}

// bestPlays returns the rounds left after the best play of a hand, from each gear.
func (t *table) bestPlays(o *outlook, known []playMemo, s sample, engine int) (best [heat.MaxGear + 1]float32) {
	coolable := s.hand.Count(heat.Heat)
	if t.rules.CoolFromDiscard {
		coolable = (t.engines - 1 - engine - coolable + 1) / 2
	}
	var plain, paid [heat.MaxGear + 1]float32 // the best in each gear, without and with a double shift
	for gear := range plain {
		plain[gear], paid[gear] = never, never
	}
	for _, p := range s.plays {
		after := engine + min(coolable, t.rules.Cooldown[p.gear])
		plain[p.gear] = min(plain[p.gear], known[after].rounds(o, p, after))
		if cost := t.rules.DoubleShiftCost; engine >= cost {
			paid[p.gear] = min(paid[p.gear], known[after-cost].rounds(o, p, after-cost))
		}
	}
	for from := 1; from <= heat.MaxGear; from++ {
		best[from] = never
		for to := max(1, from-2); to <= min(from+2, heat.MaxGear); to++ {
			if to == from-2 || to == from+2 {
				best[from] = min(best[from], paid[to])
			} else {
				best[from] = min(best[from], plain[to])
			}
		}
		if best[from] == never { // a cluttered hand
			best[from] = t.at(o.from, 1, engine).rounds
		}
	}
	return best
}

// summarise takes the mean of the hands' rounds, and their slope on each kind's count.
func summarise(samples []sample, rounds func(int) float32) (e entry) {
	var counts, squares [heat.Heat + 1]int
	for i := range samples {
		e.rounds += rounds(i)
	}
	e.rounds /= sampledHands
	for i, s := range samples {
		gap := rounds(i) - e.rounds
		for c := range heat.Heat + 1 {
			n := s.hand.Count(c)
			counts[c] += n
			squares[c] += n * n
			e.burden[c] += float32(float32(n) * gap)
		}
	}
	for c := range e.burden {
		e.burden[c] *= sampledHands / float32(max(1, squares[c]*sampledHands-counts[c]*counts[c]))
	}
	return e
}
