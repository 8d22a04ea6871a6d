package heat

import "strings"

// A Scene is a [View] in readable form. docs/protocol.md explains each key.
type Scene struct {
	Seat   int    `json:"seat"`
	Phase  string `json:"phase"`
	Round  int    `json:"round"`
	Length int    `json:"length"`
	// Order lists the seats still racing as they move this round, and Begun counts those whose turn has begun.
	Order []int      `json:"order"`
	Begun int        `json:"begun"`
	Cars  []SceneCar `json:"cars"` // by seat

	// The seat's own cards, in no order.
	Hand    []string `json:"hand"`
	Deck    []string `json:"deck"`
	Discard []string `json:"discard"`
	// Turn is set from the reveal of the seat's cards to the end of its turn.
	Turn *SceneTurn `json:"turn,omitempty"`
	// LegendsTurned lists the Legends' cards turned since the shuffle, by index in the ruleset, the latest last.
	LegendsTurned []int `json:"legends_turned,omitempty"`

	Added []string `json:"added,omitempty"`  // the special cards of Hand that are set aside for the play
	OnTop []string `json:"on_top,omitempty"` // the refreshed cards of Deck, of which the last is drawn first
	// Slots has, by the key of a list, the slot of each special card in it. The numbers of actions go by those.
	Slots   map[string][]int `json:"slots,omitempty"`
	Market  []string         `json:"market,omitempty"`
	Weather string           `json:"weather,omitempty"`
	Tokens  []string         `json:"tokens,omitempty"` // by corner
	Press   []int            `json:"press,omitempty"`  // corners
}

// A SceneCar is what all can see of a car.
type SceneCar struct {
	Pilot      string   `json:"pilot"` // driver, legend, automa or outside
	Distance   int      `json:"distance"`
	Lane       int      `json:"lane"`
	Gear       int      `json:"gear"`
	Engine     int      `json:"engine"`
	Adrenaline bool     `json:"adrenaline"`
	Place      int      `json:"place"` // 0 while it races
	Retired    bool     `json:"retired,omitempty"`
	Bonus      int      `json:"bonus,omitempty"`
	Upgrades   []string `json:"upgrades,omitempty"`
	// The sizes of its piles. Cards played face down still count as in hand.
	Hand    int `json:"hand"`
	Deck    int `json:"deck"`
	Discard int `json:"discard"`
	// Tuning is the Heat and Stress that it chose to add, and HeatLost the Heat that it has lost for good.
	Tuning   int `json:"tuning,omitempty"`
	HeatLost int `json:"heat_lost,omitempty"`
	// What the event of a season's race has counted: its first lap, and the laps on which it has crossed a line.
	OverLapOne bool `json:"over_lap_one,omitempty"`
	Crossings  int  `json:"crossings,omitempty"`
}

// A SceneTurn is a [Turn] in readable form.
type SceneTurn struct {
	InPlay  []string `json:"in_play"`
	Start   int      `json:"start"`
	Speed   int      `json:"speed"`
	Cooled  int      `json:"cooled"`
	Boosted bool     `json:"boosted"`
	Pushed  bool     `json:"pushed"`
	// DiscardFrom is the lowest card that a discard of over four cards may go on with.
	DiscardFrom string `json:"discard_from,omitempty"`
	SceneEffects
}

var phaseNames = [...]string{
	"waiting", "playing", "reacting", "slipping", "discarding", "drafting", "swapping", "paying", "choosing", "refreshing", "placing",
	"giving_up", "tuning", "redrawing",
}

// Scene implements [engine.View].
func (v *View) Scene() any {
	r, phase := v.r, v.Phase()
	if phase >= roundOpening { // a listener is looking between two decisions
		phase = Waiting
	}
	_, hand, deck, discard := v.Specials()
	s := &Scene{
		Seat: v.seat, Phase: phaseNames[phase], Round: int(r.Round), Length: int(r.Finish), Order: []int{}, Begun: int(r.Next),
		Hand: r.faces(v.seat, v.own.Hand, hand), Deck: r.faces(v.seat, v.own.Deck, deck), Discard: r.faces(v.seat, v.own.Discard, discard),
	}
	for _, seat := range r.Order[:r.Runners] {
		s.Order = append(s.Order, int(seat))
	}
	for seat := range int(r.CarCount) {
		s.Cars = append(s.Cars, r.sceneCar(seat))
	}
	if t := &r.Turn; phase > Playing && phase != Placing && phase != Redrawing && !r.beforeTheStart() {
		e := &r.Effects
		s.Turn = &SceneTurn{
			InPlay: r.faces(v.seat, t.InPlay, e.InPlay), Start: int(t.Start), Speed: int(t.Speed), Cooled: int(t.Cooled), Boosted: t.Boosted, Pushed: t.Pushed,
		}
		if r.DiscardFrom > 0 {
			s.Turn.DiscardFrom = spell(r.DiscardFrom.Pile(1), &r.rules.Speeds)
		}
	}
	if r.LegendsTurned != 0 {
		for card := range Sums(r.LegendsTurned &^ (1 << r.LegendCard)).Each() {
			s.LegendsTurned = append(s.LegendsTurned, card)
		}
		s.LegendsTurned = append(s.LegendsTurned, int(r.LegendCard))
	}
	r.describeModules(s)
	return s
}

func (r *race) faces(seat int, plain Pile, special Slots) []string {
	faces := strings.Fields(spell(plain, &r.rules.Speeds))
	for card := range special.Each() {
		faces = append(faces, r.special(&r.Kits[seat], card).Name)
	}
	return faces
}

func (r *race) sceneCar(seat int) SceneCar {
	s, k, pilot := &r.Seats[seat], &r.Kits[seat], "driver"
	switch {
	case s.Outside:
		pilot = "outside"
	case r.Decks[seat].Driven:
		pilot = "automa"
	case s.Legend:
		pilot = "legend"
	}
	return SceneCar{
		pilot, int(s.Distance), int(s.Lane), int(s.Gear), int(s.Engine), s.Adrenaline, int(s.Place), s.Retired, int(s.Bonus), r.faces(seat, 0, k.Owned&upgradeSlots),
		s.Hand.Size() + k.Hand.Size(), s.Deck.Size() + k.Deck.Size() + int(k.Tops), s.Discard.Size() + k.Discard.Size(),
		int(k.Tuning), int(k.HeatLost), false, 0,
	}
}
