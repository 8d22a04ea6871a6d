package heat

import (
	"maps"
	"regexp"
	"slices"

	"github.com/pitwall-rl/pitwall/internal/input/validate"
)

// Limits of the modules.
const (
	// MaxUpgrades is the most that one driver can hold, and so the most races in a season.
	MaxUpgrades = 12

	maxUpgradeKinds = 96
	maxSponsorKinds = 16
	maxCopies       = 20
	maxSpare        = 6
	maxSpecialSpeed = 15
	maxSymbol       = 9
	maxSlipSymbol   = 6
	maxTiles        = 32
)

// Modules says which of the advanced rules are in play.
type Modules struct {
	Garage  string `json:"garage" file:"word"` // none, basic, advanced or mixed (H29)
	Draft   bool   `json:"draft"`              // upgrades are drafted, not dealt
	Weather bool   `json:"weather"`            // H34
	// Expansions has any of [Expansions], or "all" (X1).
	Expansions []string `json:"expansions,omitempty"`
}

// Garages lists the values of [Modules.Garage].
func Garages() []string { return []string{"none", "basic", "advanced", "mixed"} }

// Garage holds the upgrades, by name (H29).
type Garage struct {
	Copies   int             `json:"copies"`
	Dealt    int             `json:"dealt"` // to each driver, or rounds of the draft
	Spare    int             `json:"spare"` // cards in a round of the draft beyond one a driver
	Basic    map[string]Face `json:"basic"`
	Advanced map[string]Face `json:"advanced"`
}

// Sponsors holds the sponsor cards, by name (H39).
type Sponsors struct {
	Copies int `json:"copies"`
	// PressMargin is the speed above a press corner's limit that earns a card.
	PressMargin int             `json:"press_margin"`
	Cards       map[string]Face `json:"cards"`
}

// An Addition marks a card or tile that a file adds to those of its base, so
// that a slip in a name cannot pass for one.
type Addition struct {
	New bool `json:"new,omitempty"`
}

// IsNew reports whether the entry is marked.
func (a Addition) IsNew() bool { return a.New }

// A Face is what an upgrade or a sponsor card shows (H30 to H33).
type Face struct {
	Addition
	// Expansion, if there is one, must be in play for the card to be (X2).
	Expansion    string `json:"expansion,omitempty"`
	Speed        []int  `json:"speed,omitempty"` // with several, the driver picks one
	IsHeat       bool   `json:"is_heat,omitempty"`
	Plus         int    `json:"plus,omitempty"`
	Heat         int    `json:"heat,omitempty"`
	Scrap        int    `json:"scrap,omitempty"`
	Limit        int    `json:"limit,omitempty"`
	Cooldown     int    `json:"cooldown,omitempty"`
	ReduceStress int    `json:"reduce_stress,omitempty"`
	Salvage      int    `json:"salvage,omitempty"`
	Slipstream   int    `json:"slipstream,omitempty"`
	DirectPlay   bool   `json:"direct_play,omitempty"`
	Accelerate   bool   `json:"accelerate,omitempty"`
	Refresh      bool   `json:"refresh,omitempty"`

	SuperCool       int  `json:"super_cool,omitempty"`       // X10
	Draft           int  `json:"draft,omitempty"`            // X11
	ExtraSlipstream bool `json:"extra_slipstream,omitempty"` // X13
}

// A Tile is one kind of weather (H34).
type Tile struct {
	Addition
	Setup struct {
		Stress        int `json:"stress,omitempty"`
		Heat          int `json:"heat,omitempty"`
		HeatToDeck    int `json:"heat_to_deck,omitempty"`
		HeatToDiscard int `json:"heat_to_discard,omitempty"`
	} `json:"setup" file:"required"`
	// Sector is what the road token "weather" does.
	Sector string `json:"sector" file:"word,required"`
}

var cardName = regexp.MustCompile(`^\pL[\pL\pM\d_]{1,39}$`)

func (r *Rules) validateModules(v *validate.Report) {
	v.OneOf("modules.garage", r.Modules.Garage, Garages()...)
	v.Range("garage.copies", r.Garage.Copies, 1, maxCopies)
	v.Range("garage.dealt", r.Garage.Dealt, 1, MaxUpgrades)
	v.Range("garage.spare", r.Garage.Spare, 0, maxSpare)
	for i, name := range r.Modules.Expansions {
		validateExpansion(v, validate.Path("modules.expansions", i), name, append(Expansions(), allExpansions))
	}
	v.Count("garage", len(r.listed(r.Garage.Basic))+len(r.listed(r.Garage.Advanced)), 0, maxUpgradeKinds)
	v.Range("sponsors.copies", r.Sponsors.Copies, 1, maxCopies)
	v.Range("sponsors.press_margin", r.Sponsors.PressMargin, 0, maxSymbol)
	v.Count("sponsors.cards", len(r.listed(r.Sponsors.Cards)), 0, maxSponsorKinds)
	v.Count("weather", len(r.Weather), 0, maxTiles)

	var names []string
	name := func(table, id string) string {
		path := validate.Path(table, id)
		v.That(cardName.MatchString(id), path, "a name has 2 to 40 letters, digits and underscores, and begins with a letter")
		v.That(!slices.Contains(names, id), path, "another card or tile has this name")
		names = append(names, id)
		return path
	}
	for _, table := range r.cardTables() {
		for _, id := range slices.Sorted(maps.Keys(table.faces)) {
			v.Within(name(table.path, id), table.faces[id].validate(table.set == sponsorSet))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(r.Weather)) {
		v.Within(name("weather", id), r.Weather[id].validate())
	}
	for i, id := range r.Without {
		v.OneOf(validate.Path("without", i), id, names...)
	}
	for _, token := range slices.Sorted(maps.Keys(r.RoadTokens)) {
		v.OneOf(validate.Path("road_tokens", token), token, tokenNames[LimitPlus1:weatherToken+1]...)
		v.Range(validate.Path("road_tokens", token), r.RoadTokens[token], 0, maxCopies)
	}
	v.Range("lowest_limit", r.LowestLimit, 0, maxLimit)
	v.Range("championship.race", r.Championship.Race, 0, MaxUpgrades)
	v.Within("championship", r.Championship.Validate())
}

const sponsorSet = "sponsors"

type cardTable struct {
	set, path string
	faces     map[string]Face
}

func (r *Rules) cardTables() []cardTable {
	return []cardTable{{"basic", "garage.basic", r.Garage.Basic}, {"advanced", "garage.advanced", r.Garage.Advanced}, {sponsorSet, "sponsors.cards", r.Sponsors.Cards}}
}

// listed names a table's cards in the order of their kinds. The expansions' cards follow the
// others, and only if an expansion is in play, so that the base box's draft actions keep their numbers.
func (r *Rules) listed(faces map[string]Face) []string {
	var boxed, added []string
	for _, name := range slices.Sorted(maps.Keys(faces)) {
		if faces[name].Expansion == "" {
			boxed = append(boxed, name)
		} else if len(r.Modules.Expansions) > 0 {
			added = append(added, name)
		}
	}
	return append(boxed, added...)
}

func (f Face) validate(sponsor bool) error {
	var v validate.Report
	validateExpansion(&v, "expansion", f.Expansion, Expansions())
	if f.IsHeat {
		v.That(!sponsor && len(f.Speed) == 0 && f.symbols() == Face{}.symbols(), "is_heat", "a Heat card is an upgrade with no speed and no symbols")
		return v.Err()
	}
	v.That(len(f.Speed) > 0, "speed", "is missing: a line replaces the whole card, so give all that it shows")
	for i, speed := range f.Speed {
		v.Range(validate.Path("speed", i), speed, 0, maxSpecialSpeed)
	}
	v.Range("plus", f.Plus, 0, maxSymbol)
	v.Range("heat", f.Heat, 0, maxSymbol)
	v.Range("scrap", f.Scrap, 0, maxSymbol)
	v.Range("limit", f.Limit, -maxSymbol, maxSymbol)
	v.Range("cooldown", f.Cooldown, 0, maxSymbol)
	v.Range("reduce_stress", f.ReduceStress, 0, maxSymbol)
	v.Range("salvage", f.Salvage, 0, maxSymbol)
	v.Range("super_cool", f.SuperCool, 0, maxSymbol)
	v.Range("draft", f.Draft, 0, maxSymbol)
	v.Range("slipstream", f.Slipstream, 0, maxSlipSymbol)
	v.That(!sponsor || !f.Refresh, "refresh", "a sponsor card leaves the deck once played, so it cannot refresh")
	return v.Err()
}

func (t Tile) validate() error {
	var v validate.Report
	v.Range("setup.stress", t.Setup.Stress, -maxSymbol, maxSymbol)
	v.Range("setup.heat", t.Setup.Heat, -maxSymbol, maxSymbol)
	v.Range("setup.heat_to_deck", t.Setup.HeatToDeck, 0, maxEngine)
	v.Range("setup.heat_to_discard", t.Setup.HeatToDiscard, 0, maxEngine)
	v.OneOf("sector", t.Sector, tokenNames[weatherToken+1:]...)
	return v.Err()
}
