package heat

import (
	"maps"
	"slices"
	"strconv"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
)

// Limits of a ruleset.
const (
	maxHand         = 10
	maxDeck         = 64
	maxStressSupply = maxPile - maxDeck
	maxCardSpeed    = 9
	maxSpinStress   = 4
	maxLegendCards  = 32
	maxLegendSpeed  = 40
	maxDiamond      = 9
	maxSlipstream   = 9
)

// Rules is a ruleset as its file states it: every switch and figure.
type Rules struct {
	ID string `json:"id"`

	CooldownFrom      string `json:"cooldown_from" file:"word"` // hand or discard (H13)
	Adrenaline        string `json:"adrenaline" file:"word"`    // both or either (H12)
	MustSlipstream    bool   `json:"must_slipstream"`           // H15
	DiscardStress     bool   `json:"discard_stress"`            // H20
	FinishOrder       string `json:"finish_order" file:"word"`  // furthest or nearest (H23)
	StartingUpgrades  bool   `json:"starting_upgrades"`         // H3
	DeliberateClutter bool   `json:"deliberate_clutter"`        // H9
	// AggressiveLegends heed chevrons (X8). If it is nil, they do when an expansion is in play.
	AggressiveLegends *bool `json:"aggressive_legends,omitempty"`
	Mulligan          bool  `json:"mulligan"`    // X31
	SnakeDraft        bool  `json:"snake_draft"` // X32

	// Stored rulesets may lack these keys, so each is false for the way that they were raced.
	PressCountsChicaneOnce bool `json:"press_counts_chicane_once"` // X16
	DraftBeforeWeather     bool `json:"draft_before_weather"`      // X17
	CoolToPay              bool `json:"cool_to_pay"`               // X33
	LateLegendCard         bool `json:"late_legend_card"`          // X34
	SlipstreamOverFinish   bool `json:"slipstream_over_finish"`    // X35
	AdrenalineFirst        bool `json:"adrenaline_first"`          // X36

	Deck struct {
		SpeedCards       []int    `json:"speed_cards"`
		Copies           int      `json:"copies"`
		StartingUpgrades []string `json:"starting_upgrades" file:"word"` // each a speed, or "heat"
		Hand             int      `json:"hand"`
	} `json:"deck"`
	Supply struct {
		Stress            int `json:"stress"`
		StressPerExtraCar int `json:"stress_per_extra_car"` // after the sixth (X6)
	} `json:"supply"`
	CooldownByGear   map[int]int `json:"cooldown_by_gear"`
	SpinStressByGear map[int]int `json:"spin_stress_by_gear"`
	AdrenalineByCars map[int]int `json:"adrenaline_by_cars"` // by the cars that start, how many get it
	Slipstream       int         `json:"slipstream"`         // spaces
	// SlipstreamByPlace replaces Slipstream for the cars in some places as a round begins. 0 is no slipstream at all.
	SlipstreamByPlace map[int]int `json:"slipstream_by_place,omitempty"`
	DoubleShiftCost   int         `json:"double_shift_cost"`
	BoostCost         int         `json:"boost_cost"`
	FloodCost         int         `json:"flood_cost"`    // H41
	GravelCost        int         `json:"gravel_cost"`   // X14
	MulliganCost      int         `json:"mulligan_cost"` // X31
	Laps              int         `json:"laps"`          // 0 for the circuit's own
	Points            []int       `json:"points"`
	Legends           struct {
		DiamondBySpeed map[int]int `json:"diamond_by_speed"`
		Cards          [][]int     `json:"cards"` // a speed for each of six seats or more
	} `json:"legends"`

	Modules    Modules         `json:"modules"`
	Garage     Garage          `json:"garage"`
	Sponsors   Sponsors        `json:"sponsors"`
	Weather    map[string]Tile `json:"weather"`
	RoadTokens map[string]int  `json:"road_tokens"` // copies of each
	// LowestLimit is the limit that a token cannot lower. At 0, a car with an empty engine could never pass (H35).
	LowestLimit int `json:"lowest_limit"`
	// Without names upgrades, sponsor cards and weather tiles that stay in the box.
	Without      []string     `json:"without" file:"word"`
	Championship Championship `json:"championship,omitzero"`
}

// Label implements [engine.Document].
func (r *Rules) Label() string { return r.ID }

// Validate implements [engine.Document].
func (r *Rules) Validate() error {
	var v validate.Report
	v.OneOf("cooldown_from", r.CooldownFrom, "hand", "discard")
	v.OneOf("adrenaline", r.Adrenaline, "both", "either")
	v.OneOf("finish_order", r.FinishOrder, "furthest", "nearest")
	r.validateDeck(&v)
	v.Range("supply.stress", r.Supply.Stress, 0, maxStressSupply)
	v.Table("cooldown_by_gear", r.CooldownByGear, MaxGear, 0, maxCooling-1)
	v.Table("spin_stress_by_gear", r.SpinStressByGear, MaxGear, 0, maxSpinStress)
	v.Range("supply.stress_per_extra_car", r.Supply.StressPerExtraCar, 0, maxStressSupply/boxCars)
	for cars := 1; cars <= boxCars; cars++ {
		_, ok := r.AdrenalineByCars[cars]
		v.That(ok, "adrenaline_by_cars", "has no entry for %d", cars)
	}
	validateByCars(&v, "adrenaline_by_cars", r.AdrenalineByCars, engine.MaxCars)
	v.Range("slipstream", r.Slipstream, 0, maxSlipstream)
	validateByCars(&v, "slipstream_by_place", r.SlipstreamByPlace, maxSlipstream)
	v.Range("gravel_cost", r.GravelCost, 0, 9)
	v.Range("mulligan_cost", r.MulliganCost, 0, 9)
	v.Range("double_shift_cost", r.DoubleShiftCost, 0, 9)
	v.Range("boost_cost", r.BoostCost, 0, 9)
	v.Range("flood_cost", r.FloodCost, 0, 9)
	v.Range("laps", r.Laps, 0, engine.MaxLaps)
	v.Points("points", r.Points)
	v.Count("legends.cards", len(r.Legends.Cards), 1, maxLegendCards)
	for i, card := range r.Legends.Cards {
		v.Count(validate.Path("legends.cards", i), len(card), boxCars, engine.MaxCars)
		for seat, speed := range card {
			path := validate.Path("legends.cards", i, seat)
			v.Range(path, speed, 1, maxLegendSpeed)
			diamond, ok := r.Legends.DiamondBySpeed[speed]
			v.That(ok, path, "speed %d has no entry in diamond_by_speed", speed)
			v.Range(validate.Path("legends.diamond_by_speed", speed), diamond, 0, maxDiamond)
		}
	}
	r.validateModules(&v)
	return v.Err()
}

// validateByCars checks a table whose keys are counts of cars, or places.
func validateByCars(v *validate.Report, path string, table map[int]int, high int) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		v.That(key >= 1 && key <= engine.MaxCars, path, "has a key outside 1 to %d", engine.MaxCars)
		v.Range(validate.Path(path, key), table[key], 0, high)
	}
}

func (r *Rules) validateDeck(v *validate.Report) {
	deck := &r.Deck
	v.Range("deck.hand", deck.Hand, MaxGear, maxHand)
	v.Range("deck.copies", deck.Copies, 1, maxDeck)
	v.Count("deck.speed_cards", len(deck.SpeedCards), 1, maxDeck)
	for i, speed := range deck.SpeedCards {
		v.Range(validate.Path("deck.speed_cards", i), speed, 1, maxCardSpeed)
	}
	for i, face := range deck.StartingUpgrades {
		path := validate.Path("deck.starting_upgrades", i)
		speed, err := strconv.Atoi(face)
		v.That(err == nil || face == "heat", path, "%q is neither a speed nor heat", face)
		v.Range(path, speed, 0, maxCardSpeed)
		v.That(!slices.Contains(deck.SpeedCards, speed), path, "%d is a Speed card's number already", speed)
	}
	size := len(deck.SpeedCards)*deck.Copies + len(deck.StartingUpgrades)
	v.That(size <= maxDeck, "deck", "has %d cards, and the most is %d", size, maxDeck)
	numbers := r.cardNumbers()
	v.That(len(numbers) <= int(Stress), "deck", "has cards of %d different speeds, and the most is %d", len(numbers), Stress)
}

// cardNumbers lists the different speeds printed on cards, rising.
func (r *Rules) cardNumbers() []int {
	numbers := slices.Clone(r.Deck.SpeedCards)
	for _, face := range r.Deck.StartingUpgrades {
		if speed, err := strconv.Atoi(face); err == nil {
			numbers = append(numbers, speed)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
