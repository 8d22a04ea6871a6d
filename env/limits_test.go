package env_test

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

var limitSeeds = flag.Int("limit-seeds", 0, "for each game, race so many more generated circuits and rulesets with any limits at once, and four times as many small ones")

// A designer makes circuits and rules from the whole range that their files allow.
type designer struct {
	engine.RNG
	// costly names the one limit that it goes to among those that slow the drivers' tables, or is "any".
	costly string
}

// figure is from low to high, and at one of those half the time.
func (d *designer) figure(low, high int) int {
	return [...]int{low, high, low + d.IntN(high-low+1), low + d.IntN(high-low+1)}[d.IntN(4)]
}

// costlyFigure goes beyond cheap only when it is the turn of that limit.
func (d *designer) costlyFigure(limit string, low, cheap, high int) int {
	switch d.costly {
	case limit:
		return high
	case "any":
		return d.figure(low, high)
	}
	return d.figure(low, cheap)
}

func (d *designer) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d *designer) word(words ...string) string { return words[d.IntN(len(words))] }

// board starts from an open road, and keeps each random patch that leaves it valid.
func (d *designer) board() engine.Document {
	const mostPatches, longestSquare = 60, 8
	lanes, rows := d.costlyFigure("width", 6, 8, 8), d.costlyFigure("length", 13, 24, 1000)
	b := &formula.Board{Rows: slices.Repeat([]string{strings.Repeat(".", lanes)}, rows), Grid: []int{lanes - 1, 4, 3, 2, 1, 0}, FaultsFrom: d.figure(0, rows-1)}
	for range b.Grid {
		b.Pits = append(b.Pits, d.figure(0, rows-1))
	}
	for range d.figure(1, 64) {
		b.SpinPoints = append(b.SpinPoints, d.IntN(rows))
	}
	for range min(rows, mostPatches) {
		before, first, lane := slices.Clone(b.Rows), d.figure(0, rows-1), d.figure(0, lanes-1)
		width, length, square := d.figure(1, lanes-lane), 1, d.word("#", "#", "^", strconv.Itoa(d.figure(1, 9)))
		if square == "^" {
			length = d.figure(1, longestSquare-1)
		}
		for row := first; row < min(first+length, rows); row++ {
			b.Rows[row] = b.Rows[row][:lane] + strings.Repeat(square, width) + b.Rows[row][lane+width:]
		}
		if b.Validate() != nil {
			b.Rows = before
		}
	}
	return b
}

func (d *designer) formulaRules() engine.Document {
	r := want.Must(configs.Rules(formula.Game{}, "published")).(*formula.Rules)
	r.FirstTurn, r.GrossOverspeed, r.Ending = d.word("free", "exact"), d.word("spin_point", "pit"), d.word("round", "lap")
	r.Laps, r.Speed.Top = d.costlyFigure("laps", 1, 3, engine.MaxLaps), d.costlyFigure("width", 1, 8, formula.MaxSpeed)
	r.Speed.MaxRise, r.Speed.MaxDrop = d.figure(1, r.Speed.Top), d.figure(1, formula.MaxSpeed)
	r.Gauges = formula.Wear{Tyres: int8(d.costlyFigure("gauges", 1, 2, 15)), Brakes: int8(d.costlyFigure("gauges", 1, 2, 15))}
	wear := func() int8 { return int8(d.figure(0, []int{2, 15}[d.IntN(2)])) }
	for drop := 2; drop <= r.Speed.MaxDrop; drop++ {
		r.Braking[drop] = formula.Wear{Brakes: wear(), Tyres: wear()}
	}
	for sum := 2; sum <= 12; sum++ {
		r.Charts[r.Penalties][strconv.Itoa(sum)] = formula.Penalty{From: int8(d.IntN(3)), Spin: d.oneIn(5), Tyres: wear(), Brakes: wear(), SpinIfTyres: wear()}
	}
	cards := []formula.TacticCard{{ExtraSquares: 8}, {SpeedUpTo: 12}, {FreeCorner: true}, {ExtraSquares: 1}, {SpeedUpTo: 1}, {ExtraSquares: 7}, {SpeedUpTo: 6}, {ExtraSquares: 4}}
	r.TacticCards = cards[:d.figure(0, len(cards))]
	for i := range r.TacticCards {
		r.TacticCards[i].ID, r.TacticCards[i].Copies = fmt.Sprint("card ", i), 64/len(r.TacticCards)
	}
	r.TacticsDealt, r.PitCards = d.figure(0, min(len(r.TacticCards), 1)*10), nil
	for range d.figure(1, 64) {
		id := d.word("plain", "special_tyres", "faulty_tyres", "brake_failure")
		r.PitCards = append(r.PitCards, formula.PitCard{ID: id, Copies: 1, Miss: d.figure(0, 9), Start: d.figure(0, 12), ExtraTacticCard: d.oneIn(3)})
	}
	return r
}

func (d *designer) circuit() engine.Document {
	spaces := d.costlyFigure("length", 10, 70, 1000)
	c := &heat.Circuit{Spaces: spaces, Laps: d.costlyFigure("laps", 1, 2, engine.MaxLaps), Heat: d.costlyFigure("gauges", 0, 3, 20), Stress: d.figure(0, 10)}
	places := make([]int, spaces)
	for i := range places {
		places[i] = i
	}
	engine.Shuffle(&d.RNG, places)
	for i, at := range places[:min(spaces, d.costlyFigure("length", 1, 8, 64))] {
		c.Corners = append(c.Corners, heat.Corner{At: at, Limit: d.figure(1, 30), LegendsLine: d.figure(1, spaces), Chicane: i > 0 && d.oneIn(6)})
	}
	for _, ranges := range []*[][]int{&c.Flooded, &c.Tunnels} {
		if first := d.figure(0, spaces-1); d.oneIn(3) {
			*ranges = [][]int{{first, d.figure(first, spaces-1)}}
		}
	}
	return c
}

func (d *designer) heatRules() engine.Document {
	r := want.Must(configs.Rules(heat.Game{}, "published")).(*heat.Rules)
	r.CooldownFrom, r.Adrenaline, r.FinishOrder = d.word("hand", "discard"), d.word("both", "either"), d.word("furthest", "nearest")
	r.MustSlipstream, r.DiscardStress, r.DeliberateClutter = d.oneIn(2), d.oneIn(2), d.oneIn(2)
	r.Deck.Hand, r.Deck.Copies, r.Supply.Stress = d.costlyFigure("width", 4, 7, 10), d.costlyFigure("width", 1, 4, 12), 60
	if d.oneIn(2) {
		r.Deck.SpeedCards = []int{1, d.figure(2, 4), d.figure(6, 8), 9}
	}
	r.Slipstream, r.DoubleShiftCost, r.BoostCost, r.FloodCost = d.figure(0, 9), d.figure(0, 9), d.figure(0, 9), d.figure(0, 9)
	for gear := 1; gear <= heat.MaxGear; gear++ {
		r.CooldownByGear[gear], r.SpinStressByGear[gear] = d.figure(0, 6), d.figure(0, 4)
	}
	for cars := range len(r.AdrenalineByCars) {
		r.AdrenalineByCars[cars+1] = d.figure(0, 6)
	}
	r.Modules.Garage, r.Modules.Weather = d.word("none", "none", "basic", "mixed"), d.oneIn(3)
	r.Modules.Draft = r.Modules.Garage != "none" && d.oneIn(2)
	return r
}

// series returns its first circuit and ruleset that go together.
func (d *designer) series(t *testing.T, game engine.Game) *env.Series {
	circuit, rules := d.circuit, d.heatRules
	if game == (formula.Game{}) {
		circuit, rules = d.board, d.formulaRules
	}
	for tries := 0; ; tries++ {
		track, ruleset := circuit(), rules()
		// A road token can lower a limit of 1 to 0, which no car with an empty engine passes.
		if r, ok := ruleset.(*heat.Rules); ok && slices.ContainsFunc(track.(*heat.Circuit).Corners, func(k heat.Corner) bool { return k.Limit == 1 }) {
			delete(r.RoadTokens, "limit_minus_1")
		}
		catalog, err := game.Open([]engine.Document{track}, []engine.Document{ruleset})
		if err == nil {
			return want.Must(env.Of(catalog))
		}
		if tries == 200 {
			t.Fatal(err)
		}
	}
}

func TestSensibleDriversFinishRightUpToEveryLimit(t *testing.T) {
	limits := slices.Concat([]string{"length", "laps", "width", "gauges"}, slices.Repeat([]string{"small"}, 8), slices.Repeat([]string{"small", "small", "small", "small", "any"}, *limitSeeds))
	for _, game := range env.Games() {
		for seed, limit := range limits {
			t.Run(fmt.Sprint(game.Name(), "/", limit, "/", seed), func(t *testing.T) {
				s := (&designer{engine.RNG(engine.Derive(1, "design", uint64(seed))), limit}).series(t, game)
				drivers := []string{"racer", "cautious"}
				if game == (formula.Game{}) && limit == "small" {
					drivers = append(drivers, "solver")
				}
				opened := want.Must(agents.Open(s, append(drivers, "random")...))
				// Alone, a car that is stuck cannot hide behind a rival's finish.
				for _, e := range opened[:len(drivers)] {
					want.Equal(t, e.Name+" alone", raceSoundly(t, s, 0, e), engine.Ended)
				}
				racer, cautious, random := opened[0], opened[1], opened[len(drivers)]
				want.Equal(t, "a full field", raceSoundly(t, s, 0, racer, cautious, cautious, cautious, cautious, cautious), engine.Ended)
				const randomRounds = 60
				raceSoundly(t, s, randomRounds, random)
				raceSoundly(t, s, randomRounds, random, random, random, random, random, random)
				if t.Failed() {
					t.Logf("on %+v under %+v", s.Catalog().Circuits()[0], s.Catalog().Rules()[0])
				}
			})
		}
	}
}

// raceSoundly plays a race, checks its invariants and observes it in every encoding that can, and returns how it ended.
func raceSoundly(t *testing.T, s *env.Series, maxRounds int, entrants ...env.Entrant) engine.Status {
	var encoded []*env.Series
	for _, spec := range env.Encodings(s.Catalog().Game()) {
		if other, err := s.WithEncoding(spec.Name); err == nil {
			encoded = append(encoded, other)
		}
	}
	var drivers []env.Driver
	for _, e := range entrants {
		drivers = append(drivers, e.NewDriver())
	}
	race, rng := newRace(s), engine.RNG(1)
	want.NoError(t, race.Reset(engine.Setup{Cars: len(entrants), MaxRounds: maxRounds, Seed: 1}))
	for race.Status() == engine.Running {
		view := race.View(race.Seat())
		if v, ok := view.(*formula.View); ok && len(entrants) == 1 && slices.ContainsFunc(v.Options(), func(o formula.Option) bool { return o.Blocked }) {
			t.Fatalf("a lone car is blocked at %s", v.Car(0).Position)
		}
		if rng.IntN(8) == 0 {
			want.NoError(t, race.Check())
			for _, other := range encoded {
				observe(other, view)
			}
		}
		want.NoError(t, race.Step(want.Must(drivers[race.Seat()].Choose(view, &rng))))
	}
	return race.Status()
}

func TestACarThatSpinsRejoinsInTheEighthLane(t *testing.T) {
	s := want.Must(env.Open(env.Spec{Circuits: []string{"testdata/eight-lanes.yaml"}, Laps: 1}))
	race, rng := newRace(s), engine.RNG(1)
	want.NoError(t, race.Reset(engine.Setup{Cars: 1, Laps: 20, Seed: 1}))
	v := race.View(0).(*formula.View)
	for v.Car(0).Where != formula.OffTrack {
		want.NoError(t, race.Step(randomAction(race, &rng)))
	}
	want.Equal(t, "the first step", v.Options()[0].Route.End, formula.Position{Distance: v.Car(0).Distance + 1, Lane: 7})
}
