package formula

import (
	"maps"
	"slices"
	"strconv"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
)

// Limits of a ruleset.
const (
	// MaxSpeed is the highest top speed.
	MaxSpeed = 12
	// MaxTactics is the most kinds of tactic card.
	MaxTactics = 8
	maxExtra   = 8
	maxGauge   = 15
	maxDeck    = 64
)

// Rules is a ruleset as its file states it: every switch and figure.
type Rules struct {
	ID string `json:"id"`

	FirstTurn      string `json:"first_turn" file:"word"`      // free or exact (F4)
	GrossOverspeed string `json:"gross_overspeed" file:"word"` // spin_point or pit (F12)
	Penalties      string `json:"penalties" file:"word"`       // which of Charts is in force (F11)
	Ending         string `json:"ending" file:"word"`          // round or lap (F24)
	Points         []int  `json:"points"`

	Laps  int `json:"laps"`
	Speed struct {
		Top     int `json:"top"`
		MaxRise int `json:"max_rise"`
		MaxDrop int `json:"max_drop"`
	} `json:"speed"`
	Gauges  Wear         `json:"gauges"`
	Braking map[int]Wear `json:"braking"` // by drop in speed
	// Charts holds dice charts by name. A chart's keys are sums, or doubles as in "double_3".
	Charts       map[string]map[string]Penalty `json:"charts"`
	TacticsDealt int                           `json:"tactics_dealt"`
	// TacticsByCar, unless it is empty, takes the place of TacticsDealt with a number for each car (F2).
	TacticsByCar []int        `json:"tactics_by_car,omitempty"`
	TacticCards  []TacticCard `json:"tactic_cards"`
	PitCards     []PitCard    `json:"pit_cards"`
}

// Wear is a reading of, or an addition to, the two gauges.
type Wear struct {
	Brakes int8 `json:"brakes"`
	Tyres  int8 `json:"tyres"`
}

// A Penalty is a line of the dice chart (F11).
type Penalty struct {
	From        int8 `json:"from,omitempty"` // the least excess at which it applies
	Spin        bool `json:"spin,omitempty"`
	Tyres       int8 `json:"tyres,omitempty"`
	Brakes      int8 `json:"brakes,omitempty"`
	SpinIfTyres int8 `json:"spin_if_tyres,omitempty"` // with this much tyre wear, spin instead
}

// A TacticCard has exactly one of three effects (F21 to F23).
type TacticCard struct {
	ID           string `json:"id"`
	Copies       int    `json:"copies"`
	ExtraSquares int    `json:"extra_squares,omitempty"`
	SpeedUpTo    int    `json:"speed_up_to,omitempty"`
	FreeCorner   bool   `json:"free_corner,omitempty"`
}

// A PitCard is drawn at each stop (F16 to F19). The IDs special_tyres,
// faulty_tyres and brake_failure have the effects of those names.
type PitCard struct {
	ID              string `json:"id" file:"word"`
	Copies          int    `json:"copies"`
	Miss            int    `json:"miss,omitempty"`  // turns lost
	Start           int    `json:"start,omitempty"` // the most speed for the move out; 0 for the usual rise
	ExtraTacticCard bool   `json:"extra_tactic_card,omitempty"`
}

// Label implements [engine.Document].
func (r *Rules) Label() string { return r.ID }

// Validate implements [engine.Document].
func (r *Rules) Validate() error {
	var v validate.Report
	v.OneOf("first_turn", r.FirstTurn, "free", "exact")
	v.OneOf("gross_overspeed", r.GrossOverspeed, "spin_point", "pit")
	v.OneOf("penalties", r.Penalties, slices.Sorted(maps.Keys(r.Charts))...)
	v.OneOf("ending", r.Ending, "round", "lap")
	v.Points("points", r.Points)
	v.Range("laps", r.Laps, 1, engine.MaxLaps)
	v.Range("speed.top", r.Speed.Top, 1, MaxSpeed)
	v.Range("speed.max_rise", r.Speed.MaxRise, 1, r.Speed.Top)
	v.Range("speed.max_drop", r.Speed.MaxDrop, 1, MaxSpeed)
	v.Range("gauges.tyres", int(r.Gauges.Tyres), 1, maxGauge)
	v.Range("gauges.brakes", int(r.Gauges.Brakes), 1, maxGauge)
	for drop := 1; drop <= min(r.Speed.MaxDrop, MaxSpeed); drop++ {
		wear, ok := r.Braking[drop]
		v.That(ok, "braking", "has no line for a drop of %d", drop)
		v.That(drop > 1 || wear == Wear{}, "braking.1", "a drop of 1 is always free")
		validateWear(&v, validate.Path("braking", drop), wear)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Charts)) {
		validateChart(&v, validate.Path("charts", name), r.Charts[name])
	}
	r.validateTactics(&v)
	r.validatePitCards(&v)
	return v.Err()
}

func validateWear(v *validate.Report, path string, w Wear) {
	v.Range(path+".brakes", int(w.Brakes), 0, maxGauge)
	v.Range(path+".tyres", int(w.Tyres), 0, maxGauge)
}

// chartKeys returns the keys under which a chart may have a throw, the one that wins first.
func chartKeys(a, b int) []string {
	if a == b {
		return []string{"double_" + strconv.Itoa(a), strconv.Itoa(a + b)}
	}
	return []string{strconv.Itoa(a + b)}
}

func validateChart(v *validate.Report, path string, chart map[string]Penalty) {
	var known []string
	for throw := range 36 {
		known = append(known, chartKeys(throw/6+1, throw%6+1)...)
	}
	for _, key := range slices.Sorted(maps.Keys(chart)) {
		line, at := chart[key], validate.Path(path, key)
		v.That(slices.Contains(known, key), at, "no such throw: use a sum from 2 to 12, or double_1 to double_6")
		v.Range(at+".from", int(line.From), 0, GrossExcess-1)
		v.Range(at+".spin_if_tyres", int(line.SpinIfTyres), 0, maxGauge)
		validateWear(v, at, Wear{line.Brakes, line.Tyres})
	}
}

func (r *Rules) validateTactics(v *validate.Report) {
	v.Count("tactic_cards", len(r.TacticCards), 0, MaxTactics)
	total, seen, named := 0, map[TacticCard]bool{}, map[string]bool{}
	for i, card := range r.TacticCards {
		path := validate.Path("tactic_cards", i)
		v.That(card.ID != "" && !named[card.ID], path+".id", "each card needs an id of its own")
		v.Range(path+".copies", card.Copies, 0, maxDeck)
		v.Range(path+".extra_squares", card.ExtraSquares, 0, maxExtra)
		v.Range(path+".speed_up_to", card.SpeedUpTo, 0, MaxSpeed)
		effect := TacticCard{ExtraSquares: card.ExtraSquares, SpeedUpTo: card.SpeedUpTo, FreeCorner: card.FreeCorner}
		effects := min(card.ExtraSquares, 1) + min(card.SpeedUpTo, 1)
		v.That(effects == 1 && !card.FreeCorner || effects == 0 && card.FreeCorner, path,
			"needs exactly one of extra_squares, speed_up_to and free_corner")
		v.That(!seen[effect], path, "an earlier card has the same effect: add to its copies instead")
		total, seen[effect], named[card.ID] = total+card.Copies, true, true
	}
	v.That(total <= maxDeck, "tactic_cards", "has %d cards, and the most is %d", total, maxDeck)
	v.That(r.TacticsDealt >= 0 && r.TacticsDealt <= total/mostCars, "tactics_dealt",
		"%d tactic cards cannot give six drivers %d each", total, r.TacticsDealt)
	if len(r.TacticsByCar) > 0 {
		v.Count("tactics_by_car", len(r.TacticsByCar), mostCars, mostCars)
		dealt := 0
		for i, cards := range r.TacticsByCar {
			v.Range(validate.Path("tactics_by_car", i), cards, 0, maxDeck/mostCars)
			dealt += cards
		}
		v.That(dealt <= total, "tactics_by_car", "deals %d tactic cards, but there are %d", dealt, total)
	}
}

// dealtTo counts the tactic cards of a car, by its number from 0.
func (r *Rules) dealtTo(car int8) int {
	if len(r.TacticsByCar) > 0 {
		return r.TacticsByCar[car]
	}
	return r.TacticsDealt
}

func (r *Rules) validatePitCards(v *validate.Report) {
	v.Count("pit_cards", len(r.PitCards), 1, maxDeck)
	total := 0
	for i, card := range r.PitCards {
		path := validate.Path("pit_cards", i)
		v.Range(path+".copies", card.Copies, 0, maxDeck)
		v.Range(path+".miss", card.Miss, 0, 9)
		v.Range(path+".start", card.Start, 0, MaxSpeed)
		total += card.Copies
	}
	v.That(total >= 1 && total <= maxDeck, "pit_cards", "has %d cards, but needs 1 to %d", total, maxDeck)
}
