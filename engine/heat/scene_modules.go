package heat

// SceneEffects are the [Effects] of a turn in readable form.
type SceneEffects struct {
	// Revealed is the cards in play that have yet to move the car, and Unpaid those of them whose Heat is owed.
	// They come with FlipsDue more cards to flip, and with plain cards worth RevealedSpeed.
	Revealed      []string `json:"revealed,omitempty"`
	Unpaid        []string `json:"unpaid,omitempty"`
	FlipsDue      int      `json:"flips_due,omitempty"`
	RevealedSpeed int      `json:"revealed_speed,omitempty"`
	Direct        bool     `json:"direct,omitempty"` // they were played in step 5

	Flips      int  `json:"flips,omitempty"`
	Limit      int  `json:"limit,omitempty"`
	Cooling    int  `json:"cooling,omitempty"`
	RoadCooled bool `json:"road_cooled,omitempty"`
	// Slipstreams are the spaces that cards can add to one, besides 0.
	Slipstreams []int `json:"slipstreams,omitempty"`

	// The symbols that are left to use.
	Scrap            int      `json:"scrap,omitempty"`
	ReduceStress     int      `json:"reduce_stress,omitempty"`
	Salvage          int      `json:"salvage,omitempty"`
	Accelerate       int      `json:"accelerate,omitempty"`
	ExtraSlipstreams int      `json:"extra_slipstreams,omitempty"`
	SuperCools       []string `json:"super_cools,omitempty"`
	Drafts           []string `json:"drafts,omitempty"`
	// Drafting is the cards spent on a draft that they do not cover yet.
	Drafting []string `json:"drafting,omitempty"`
	Reacted  bool     `json:"reacted,omitempty"`

	StartLane int `json:"start_lane,omitempty"`
	Slipped   int `json:"slipped,omitempty"`
	// Settled is the special cards that discarding or refreshing has passed over.
	Settled []string `json:"settled,omitempty"`
}

// A sceneList ties a list of special cards in a scene to its set in the state.
type sceneList struct {
	key   string
	names *[]string
	cards *Slots
}

// markedCards lists the sets of cards that lie in one of the seat's piles as well.
func (r *race) markedCards(s *Scene) []sceneList {
	e, lists := &r.Effects, []sceneList{{"added", &s.Added, &r.Kits[s.Seat].Added}}
	if t := s.Turn; t != nil {
		lists = append(lists, sceneList{"revealed", &t.Revealed, &e.Revealed}, sceneList{"unpaid", &t.Unpaid, &e.Unpaid},
			sceneList{"super_cools", &t.SuperCools, &e.SuperCools}, sceneList{"drafts", &t.Drafts, &e.Drafts},
			sceneList{"drafting", &t.Drafting, &e.Drafting}, sceneList{"settled", &t.Settled, &e.Settled})
	}
	return lists
}

// A sceneCount ties a number in a scene to its field in the state.
type sceneCount struct {
	told *int
	kept *int16
}

func (e *Effects) counts(t *SceneTurn) []sceneCount {
	return []sceneCount{
		{&t.FlipsDue, &e.FlipsDue}, {&t.RevealedSpeed, &e.Speed}, {&t.Flips, &e.Flips}, {&t.Limit, &e.Limit}, {&t.Cooling, &e.Cooling},
		{&t.Scrap, &e.Scrap}, {&t.ReduceStress, &e.ReduceStress}, {&t.Salvage, &e.Salvage}, {&t.Accelerate, &e.Accelerate},
		{&t.ExtraSlipstreams, &e.ExtraSlipstreams}, {&t.Slipped, &e.Slipped},
	}
}

func (r *race) describeModules(s *Scene) {
	if !r.modular {
		return
	}
	for _, kind := range r.Draft.market() {
		s.Market = append(s.Market, r.rules.Specials[kind].Name)
	}
	if r.rules.Modules.Weather && !r.WeatherDue {
		s.Weather = r.rules.tiles[r.Weather].name
		for _, token := range r.Road.Tokens[:len(r.track.Corners)] {
			s.Tokens = append(s.Tokens, token.String())
		}
	}
	for corner := range Sums(r.Road.Press).Each() {
		s.Press = append(s.Press, corner)
	}
	for seat := range s.Cars {
		s.Cars[seat].OverLapOne, s.Cars[seat].Crossings = r.OverLapOne>>seat&1 != 0, int(r.Crossings[seat])
	}
	r.describeSpecials(s)
	if t, e := s.Turn, &r.Effects; t != nil {
		t.Direct, t.RoadCooled, t.Reacted, t.StartLane = e.Direct, e.RoadCooled, e.Reacted, int(e.StartLane)
		for _, count := range e.counts(t) {
			*count.told = int(*count.kept)
		}
		for spaces := range (e.Slipstreams &^ 1).Each() {
			t.Slipstreams = append(t.Slipstreams, spaces)
		}
	}
}

func (r *race) describeSpecials(s *Scene) {
	k := &r.Kits[s.Seat]
	s.Slots = map[string][]int{}
	note := func(key string, cards Slots) {
		for card := range cards.Each() {
			s.Slots[key] = append(s.Slots[key], card.First())
		}
	}
	note("hand", k.Hand)
	note("deck", k.Deck|k.onTop())
	note("discard", k.Discard)
	if s.Turn != nil {
		note("in_play", r.Effects.InPlay)
	}
	for _, list := range r.markedCards(s) {
		if cards := *list.cards & k.Owned; cards != 0 {
			*list.names = r.faces(s.Seat, 0, cards)
			note(list.key, cards)
		}
	}
	for _, slot := range k.Top[:k.Tops] {
		s.OnTop = append(s.OnTop, r.special(k, 1<<slot).Name)
		note("on_top", 1<<slot)
	}
}
