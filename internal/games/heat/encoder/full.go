package encoder

import (
	"context"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
	"github.com/pitwall-rl/pitwall/internal/games/memo"
)

// fullFeatures is the layout of heat-v5.
type fullFeatures struct {
	moduleFeatures

	SetupPhase [3]int8 `of:"give_up tune mulligan"`
	// The expansions' symbols: in the hand, in the deck and the discard pile, and unspent on the cards in play.
	HeldNew  [3]int8 `of:"super_cool draft extra_slipstream"`
	AwayNew  [3]int8 `per:"2" of:"super_cool draft extra_slipstream"`
	CardNew  [3]int8 `of:"super_cool draft extra_slipstream"`
	Sponsors int8    `per:"2"` // in the hand
	// SlipstreamLength is the car's own this round, less the ruleset's usual one.
	SlipstreamLength int8 `per:"2"`

	surfaceFeatures
	planFeatures
	rivalFeatures
	houseFeatures
	packFeatures
}

// surfaceFeatures give the spaces to the next stretch of each kind, counted down from surfaceSight, and its length.
type surfaceFeatures struct {
	FloodAhead  [2]int8 `per:"8" of:"near length"`
	TunnelAhead [2]int8 `per:"8" of:"near length"`
	GravelAhead [2]int8 `per:"8" of:"near length"` // on the race line
	OnGravel    int8
}

const surfaceSight = 24

func describeSurfaces(t *heat.Track) []surfaceFeatures {
	all := make([]surfaceFeatures, t.Spaces)
	for space := range all {
		all[space] = surfaceFeatures{
			FloodAhead: nextStretch(t, space, t.IsFlooded), TunnelAhead: nextStretch(t, space, t.InTunnel),
			GravelAhead: nextStretch(t, space, func(space int) bool { return t.OnGravel(space, 0) }),
		}
	}
	return all
}

func nextStretch(t *heat.Track, from int, has func(space int) bool) (f [2]int8) {
	to := 0
	for to < surfaceSight && !has(t.Space(from+to)) {
		to++
	}
	for f[0] = int8(surfaceSight - to); f[0] > 0 && f[1] < surfaceSight && has(t.Space(from+to+int(f[1]))); {
		f[1]++
	}
	return f
}

// houseFeatures are the figures and events that ruleFeatures and Event leave out. All are 0 under the published rules.
type houseFeatures struct {
	RuleCardSpeed       [heat.Stress]int8 `per:"2" of:"0 1 2 3 4 5"`
	RuleSpeedCards      int8              `per:"6"`
	RuleSpinStress      int8              `per:"4"` // over all gears
	RuleFloodCost       int8              `per:"2"`
	RuleGravelCost      int8              `per:"2"`
	RuleDiscardHeat     int8
	RuleSlipAtFinish    int8
	RuleAdrenalineFirst int8
	RuleAggressive      int8
	RuleEvent           [5]int8 `of:"press_gives_two press_wants_slow_cars one_discard lose_heat_each_lap no_adrenaline"`
}

func describeHouse(f *heat.Figures) houseFeatures {
	const publishedCards, publishedStress = 12, 6
	h := houseFeatures{
		RuleSpeedCards: int8((f.Boxed & f.SpeedCards).Size() - publishedCards), RuleSpinStress: -publishedStress,
		RuleFloodCost: int8(f.FloodCost - 1), RuleGravelCost: int8(f.GravelCost - 1), RuleDiscardHeat: layout.Flag(f.Discardable.Count(heat.Heat) > 0),
		RuleSlipAtFinish: layout.Flag(f.SlipstreamOverFinish), RuleAdrenalineFirst: layout.Flag(f.AdrenalineFirst), RuleAggressive: layout.Flag(f.Aggressive),
	}
	for c, speed := range f.Speeds {
		if f.Boxed.Count(heat.Card(c)) > 0 {
			h.RuleCardSpeed[c] = int8(speed - c)
		}
	}
	for _, stress := range f.SpinStress {
		h.RuleSpinStress += int8(stress)
	}
	for i, event := range [...]string{"press_gives_two", "press_wants_slow_cars", "one_discard", "lose_heat_each_lap", "no_adrenaline"} {
		h.RuleEvent[i] = layout.Flag(f.Championship.Event == event)
	}
	return h
}

// planFeatures are a plan's figures for the car where it stands. Times are in sixteenths of a round.
type planFeatures struct {
	// PlannedOver is the time to go after the best action, less that at usualSpaces a round, in eighths of a round.
	PlannedOver int8 `per:"24"`
	// PlannedLuck is how much sooner the best action gets there than the average hand would.
	PlannedLuck int8 `per:"8"`
	// What each gear would cost, over the car's own.
	PlannedGear [heat.MaxGear]int8 `per:"8"`
	// What one more Heat in the engine would gain, and one less and an empty engine would cost.
	PlannedHeat [3]int8 `per:"8" of:"more less none"`
	// What each kind of card in the hand adds to the next play's time, in 256ths of a round.
	Burden  [heat.Heat + 1]int8 `per:"32" of:"0 1 2 3 4 5 stress heat"`
	AllHeat int8                `per:"4"` // that the driver has
}

// A survey is what the encoder works out for a circuit and a ruleset.
type survey struct {
	*plan
	surfaces []surfaceFeatures // by space
	far      []farFeatures     // by the spaces to go
}

func newSurvey(ctx context.Context, key planKey, car int) (*survey, error) {
	plan, err := newPlan(ctx, key, car)
	if err != nil {
		return nil, err
	}
	return &survey{plan, describeSurfaces(key.track), describeFar(plan)}, nil
}

// A fullView is the whole of the encoder, with one goroutine's room to work in.
type fullView struct {
	*encoder
	shared  *memo.Map[planKey, *survey]
	surveys *memo.Cache[planKey, *survey]

	position    modulePosition
	here, start road
	pacer       pacer
}

// Fork implements [encoding.Preparer].
func (e *fullView) Fork() encoding.Preparer {
	return &fullView{encoder: e.encoder, shared: e.shared, surveys: e.shared.NewCache(), pacer: pacer{seesField: e.pacer.seesField, prospects: make([]prospect, len(e.pacer.prospects))}}
}

func (e *fullView) survey(ctx context.Context, v *heat.View) (*survey, error) {
	_, rules := v.Indexes()
	return e.surveys.Get(ctx, v.Car(0), planKey{v.Track(), e.rules[rules].forPlans}, 0)
}

// Prepare implements [encoding.Preparer].
func (e *fullView) Prepare(ctx context.Context, view engine.View) error {
	_, err := e.survey(ctx, view.(*heat.View))
	return err
}

func (e *fullView) Encode(view engine.View, legal []engine.Action, out []int8, tags []encoding.Tags) {
	v, f, p := view.(*heat.View), layout.Over[fullFeatures](out), &e.position
	known, _ := e.survey(context.Background(), v) // Only a context that is done makes it fail.
	*f, *p = fullFeatures{}, e.locate(v, &f.features, &e.here, &e.start)
	p.plan = known.plan
	e.describeModules(p, &f.moduleFeatures)
	if phase := v.Phase(); phase >= heat.GivingUp {
		f.SetupPhase[phase-heat.GivingUp] = 1
	}
	p.describeNewSymbols(f)
	f.SlipstreamLength = int8(p.slipLength - p.rules.Slipstream)
	f.surfaceFeatures, f.houseFeatures = known.surfaces[p.car.Space], p.rules.house
	f.OnGravel = layout.Flag(v.Track().OnGravel(int(p.car.Space), int(p.car.Lane)))

	e.pacer.begin(p, known.plan)
	e.pacer.describePack(&f.packFeatures)
	prospects, least := e.pacer.pace(legal)
	own := e.pacer.describe(&f.planFeatures, least)
	p.describePlannedRivals(&f.rivalFeatures, own)
	p.tagAll(legal, tags[:len(legal)])
	for i, a := range legal {
		tags[i] = p.paced(tags[i], heat.Meaning(a), &prospects[i], least)
	}
	if e.pacer.seesField {
		more := layout.Over[fieldFeatures](out)
		more.farFeatures, more.formFeatures = known.far[max(0, e.pacer.toGo-p.moved)], e.pacer.form(&f.RivalLead, own)
		e.pacer.tagQueues(legal, prospects, tags)
	}
}

func (p *modulePosition) describeNewSymbols(f *fullFeatures) {
	owned, hand, _, _ := p.Specials()
	if owned == 0 {
		return
	}
	total := func(cards heat.Slots) (sums [3]int8) {
		for card := range cards.Each() {
			c := p.Special(card)
			for i, n := range [...]int16{c.SuperCool, c.Draft, c.ExtraSlipstream} {
				sums[i] = layout.Clip(int(sums[i])+int(n), 12)
			}
		}
		return sums
	}
	e := &p.effects
	f.HeldNew, f.AwayNew, f.Sponsors = total(hand), total(owned&^hand&^e.InPlay), int8((hand & heat.SponsorSlots).Size())
	f.CardNew = [...]int8{total(e.SuperCools)[0], total(e.Drafts)[1], int8(e.ExtraSlipstreams)}
}

const sixteenth = roundTime / 16

// describe returns the time that the car is expected to need once this round is over, given that of its best action.
func (p *pacer) describe(f *planFeatures, least int32) (own int32) {
	plan, toGo, gear, inEngine := p.plan, p.toGo-p.moved, max(1, int(p.car.Gear)), int(p.car.Engine)
	now := plan.time(toGo, gear, inEngine)
	if own = now; p.Phase() != heat.Discarding && p.Phase() != heat.Refreshing && p.Phase() != heat.Waiting {
		own = plan.time(p.toGo, gear, inEngine) - roundTime
		if least != unpaced && p.inPack() {
			// The price of Heat belongs to the choice of an action, and not to the time.
			least += p.heatPrice * int32(inEngine)
			own, f.PlannedLuck = least, layout.Clip(int(own-least)/sixteenth, 32)
		}
	}
	own += p.skipped
	f.PlannedOver = layout.Clip((int(own)-(p.Length()-int(p.car.Distance))*roundTime/usualSpaces)/(2*sixteenth), 127)
	over := func(gear, inEngine int) int8 {
		return layout.Clip(int(plan.time(toGo, gear, inEngine)-now)/sixteenth, 64)
	}
	for i := range f.PlannedGear {
		f.PlannedGear[i] = over(i+1, inEngine)
	}
	f.PlannedHeat = [...]int8{-over(gear, inEngine+1), over(gear, max(0, inEngine-1)), over(gear, 0)}
	f.Burden = plan.detail(toGo, gear, inEngine).burden
	hand, deck, discard := p.Piles()
	f.AllHeat = int8(inEngine + (hand + deck + discard).Count(heat.Heat))
	return own
}

// sharePlanRules gives each ruleset the figures for its plans, the same ones where they are equal.
func sharePlanRules(all []*ruleTables) {
	var distinct []*planRules
	for _, t := range all {
		own := newPlanRules(t.Figures)
		i := slices.IndexFunc(distinct, func(other *planRules) bool { return *other == own })
		if i < 0 {
			i, distinct = len(distinct), append(distinct, &own)
		}
		t.forPlans = distinct[i]
	}
}
