package heat

import (
	"slices"
	"strconv"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/vet"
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

	Deck struct {
		SpeedCards       []int    `json:"speed_cards"`
		Copies           int      `json:"copies"`
		StartingUpgrades []string `json:"starting_upgrades" file:"word"` // each a speed, or "heat"
		Hand             int      `json:"hand"`
	} `json:"deck"`
	Supply struct {
		Stress int `json:"stress"`
	} `json:"supply"`
	CooldownByGear   map[int]int `json:"cooldown_by_gear"`
	SpinStressByGear map[int]int `json:"spin_stress_by_gear"`
	AdrenalineByCars map[int]int `json:"adrenaline_by_cars"` // by the cars that start, how many get it
	Slipstream       int         `json:"slipstream"`         // spaces
	DoubleShiftCost  int         `json:"double_shift_cost"`
	BoostCost        int         `json:"boost_cost"`
	FloodCost        int         `json:"flood_cost"` // H41
	Laps             int         `json:"laps"`       // 0 for the circuit's own
	Points           []int       `json:"points"`
	Legends          struct {
		DiamondBySpeed map[int]int `json:"diamond_by_speed"`
		Cards          [][]int     `json:"cards"` // a speed for each seat
	} `json:"legends"`

	Modules    Modules         `json:"modules"`
	Garage     Garage          `json:"garage"`
	Sponsors   Sponsors        `json:"sponsors"`
	Weather    map[string]Tile `json:"weather"`
	RoadTokens map[string]int  `json:"road_tokens"` // copies of each
	// Without names upgrades, sponsor cards and weather tiles that stay in the box.
	Without      []string     `json:"without" file:"word"`
	Championship Championship `json:"championship,omitzero"`
}

// Label implements [engine.Document].
func (r *Rules) Label() string { return r.ID }

// Validate implements [engine.Document].
func (r *Rules) Validate() error {
	var v vet.Report
	v.OneOf("cooldown_from", r.CooldownFrom, "hand", "discard")
	v.OneOf("adrenaline", r.Adrenaline, "both", "either")
	v.OneOf("finish_order", r.FinishOrder, "furthest", "nearest")
	r.validateDeck(&v)
	v.Range("supply.stress", r.Supply.Stress, 0, maxStressSupply)
	v.Table("cooldown_by_gear", r.CooldownByGear, MaxGear, 0, maxCooling-1)
	v.Table("spin_stress_by_gear", r.SpinStressByGear, MaxGear, 0, maxSpinStress)
	v.Table("adrenaline_by_cars", r.AdrenalineByCars, boxCars, 0, boxCars)
	v.Range("slipstream", r.Slipstream, 0, 9)
	v.Range("double_shift_cost", r.DoubleShiftCost, 0, 9)
	v.Range("boost_cost", r.BoostCost, 0, 9)
	v.Range("flood_cost", r.FloodCost, 0, 9)
	v.Range("laps", r.Laps, 0, engine.MaxLaps)
	v.Points("points", r.Points)
	v.Count("legends.cards", len(r.Legends.Cards), 1, maxLegendCards)
	for i, card := range r.Legends.Cards {
		v.Count(vet.Path("legends.cards", i), len(card), boxCars, boxCars)
		for seat, speed := range card {
			path := vet.Path("legends.cards", i, seat)
			v.Range(path, speed, 1, maxLegendSpeed)
			diamond, ok := r.Legends.DiamondBySpeed[speed]
			v.That(ok, path, "speed %d has no entry in diamond_by_speed", speed)
			v.Range(vet.Path("legends.diamond_by_speed", speed), diamond, 0, maxDiamond)
		}
	}
	r.validateModules(&v)
	return v.Err()
}

func (r *Rules) validateDeck(v *vet.Report) {
	deck := &r.Deck
	v.Range("deck.hand", deck.Hand, MaxGear, maxHand)
	v.Range("deck.copies", deck.Copies, 1, maxDeck)
	v.Count("deck.speed_cards", len(deck.SpeedCards), 1, maxDeck)
	for i, speed := range deck.SpeedCards {
		v.Range(vet.Path("deck.speed_cards", i), speed, 1, maxCardSpeed)
	}
	for i, face := range deck.StartingUpgrades {
		path := vet.Path("deck.starting_upgrades", i)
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
