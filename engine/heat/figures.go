package heat

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/pitwall-rl/pitwall/engine"
)

// Figures is a ruleset made ready for racing. Do not change it.
type Figures struct {
	Rules
	CoolFromDiscard  bool
	AdrenalineEither bool
	NearestWins      bool
	Modular          bool // a module is in play
	Aggressive       bool // Legends heed chevrons (X8)
	SlipstreamVaries bool // by a car's place or gear

	Speeds      [Stress]int // the number on each numbered card
	Dealt       Pile        // a deck before the circuit's Stress and any Garage upgrades are added
	Boxed       Pile        // that deck as it would be without the Garage
	FastestFlip int
	SpeedCards  Pile // a mask: pile&SpeedCards are the cards that end a flip
	Discardable Pile // a mask of the cards that step 8 may discard
	Cooldown    [MaxGear + 1]int
	SpinStress  [MaxGear + 1]int
	// AdrenalineCars is how many of the last cars get it, by the cars that start.
	AdrenalineCars [engine.MaxCars + 1]int
	// Specials has the upgrades and then the sponsor cards, whether in play or not.
	Specials []Special

	firstSponsor int
	fixedTokens  []Token
	box          box
	tiles        []weather
	tokens       []Token
	diamonds     [maxLegendSpeed + 1]int
	playSpeeds   [firstAdd]int8
}

func newFigures(r *Rules) *Figures {
	f := &Figures{
		Rules:            *r,
		CoolFromDiscard:  r.CooldownFrom == "discard",
		AdrenalineEither: r.Adrenaline == "either",
		NearestWins:      r.FinishOrder == "nearest",
		Discardable:      Stress.Pile(1) - 1,
	}
	if f.Aggressive = len(r.Modules.Expansions) > 0; r.AggressiveLegends != nil {
		f.Aggressive = *r.AggressiveLegends
	}
	if r.DiscardStress || f.event(discardStressEvent) {
		f.Discardable |= Stress.every()
	}
	if f.event(discardHeatEvent) {
		f.Discardable |= Heat.every()
	}
	if f.event(shortSlipstreamEvent) {
		f.Slipstream = max(0, f.Slipstream-1)
	}
	f.SlipstreamVaries = len(r.SlipstreamByPlace) > 0 || f.event(thirdGearEvent)
	f.Modular = f.hasGarage() || r.Modules.Weather || r.Championship.Race > 0 || r.Mulligan
	f.Deck.Hand = cmp.Or(r.Championship.Hand, r.Deck.Hand)
	f.buildDeck()
	f.fillBox()
	for gear := range f.Cooldown {
		f.Cooldown[gear], f.SpinStress[gear] = r.CooldownByGear[gear], r.SpinStressByGear[gear]
	}
	for cars := range f.AdrenalineCars {
		count, stated := r.AdrenalineByCars[cars]
		if !stated && cars > boxCars { // X4
			count = f.AdrenalineCars[cars-1]
		}
		if !f.event(noAdrenalineEvent) {
			f.AdrenalineCars[cars] = count
		}
	}
	for speed := range f.diamonds {
		f.diamonds[speed] = r.Legends.DiamondBySpeed[speed]
	}
	for i := range f.playSpeeds {
		f.playSpeeds[i] = int8(f.PileSpeed(moves[firstPlay+i].Cards))
	}
	return f
}

// event reports whether the race is one of a season, with this event.
func (r *Rules) event(name string) bool {
	return r.Championship.Event == name && r.Championship.Race > 0
}

// Actions is the size of the action space that these rules need: [Actions], [ModuleActions] or [AllActions].
func (f *Figures) Actions() int {
	newSymbols := slices.ContainsFunc(f.Specials, func(s Special) bool {
		return f.box[s.Index] > 0 && (s.Index < f.firstSponsor || f.Championship.Race > 0) && s.SuperCool+s.Draft > 0
	})
	switch {
	case newSymbols || f.Mulligan || f.snakes() || f.event(discardHeatEvent) || f.event(tuningEvent):
		return AllActions
	case f.Modular:
		return ModuleActions
	}
	return Actions
}

func (f *Figures) buildDeck() {
	numbers := f.cardNumbers()
	copy(f.Speeds[:], numbers)
	for _, speed := range f.Deck.SpeedCards {
		c := Card(slices.Index(numbers, speed))
		f.Dealt += c.Pile(f.Deck.Copies)
		f.SpeedCards |= c.every()
	}
	if f.Boxed, f.FastestFlip = f.Dealt, slices.Max(f.Deck.SpeedCards); !f.StartingUpgrades {
		return
	}
	for _, face := range f.Deck.StartingUpgrades {
		c := Heat
		if speed, err := strconv.Atoi(face); err == nil {
			c = Card(slices.Index(numbers, speed))
		}
		f.Boxed += c.Pile(1)
	}
	if !f.hasGarage() { // H29
		f.Dealt = f.Boxed
	}
}

// PlaySpeed is the sum of the numbers on the plain cards of a [Play] action.
func (f *Figures) PlaySpeed(a engine.Action) int { return int(f.playSpeeds[a-firstPlay]) }

// PileSpeed is the sum of the numbers on some plain cards.
func (f *Figures) PileSpeed(cards Pile) (sum int) {
	for c, speed := range f.Speeds {
		sum += speed * cards.Count(Card(c))
	}
	return sum
}

func (r *Rules) hasGarage() bool { return r.Modules.Garage != "none" }

// snakes reports whether the upgrades come by the snake draft, which is for single races (X32).
func (r *Rules) snakes() bool { return r.SnakeDraft && r.hasGarage() && r.Championship.Race == 0 }

// upgradeRounds counts the upgrades that each driver is dealt, and those that it then drafts (H29, H38).
func (f *Figures) upgradeRounds() (dealt, drafted int) {
	switch {
	case !f.hasGarage():
		return 0, 0
	case f.Championship.Race > 0:
		return f.Championship.Race - 1, 1
	case f.snakes():
		return 0, snakeRounds * snakePicks
	case f.Modules.Draft:
		return 0, f.Garage.Dealt
	}
	return f.Garage.Dealt, 0
}

// laps is the length of a race on a track, given that of its set-up or 0.
func (f *Figures) laps(t *Track, given int) int {
	return min(max(cmp.Or(given, f.Laps, t.Laps)+f.Championship.Laps, 1), engine.MaxLaps)
}

// startingCards is each driver's Heat and Stress on a track, after the event and the weather (H34, H37).
func (f *Figures) startingCards(t *Track, weather Tile) (heat, stress int) {
	heat, stress = t.Heat+f.Championship.Heat+weather.Setup.Heat, t.Stress+f.Championship.Stress+weather.Setup.Stress
	return max(heat, 0), min(max(stress, 0), f.Supply.Stress/boxCars)
}

// stressSupply is the Stress cards for a field, those in the decks included (X6).
func (f *Figures) stressSupply(cars int) int {
	return min(f.Supply.Stress+f.Supply.StressPerExtraCar*max(0, cars-boxCars), maxStressSupply)
}

// UsualCards is each driver's Heat and Stress on a track, before any weather.
func (f *Figures) UsualCards(t *Track) (heat, stress int) { return f.startingCards(t, Tile{}) }
