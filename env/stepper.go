package env

import (
	"errors"
	"slices"

	"github.com/pitwall-rl/pitwall/internal/races/runner"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/encoding"
)

// Options are the settings that an [Env] and a [Vec] share.
type Options struct {
	Reward Reward
	// Entrants gives seats to drivers inside the environment, by seat. A seat with
	// the zero Entrant, or beyond the list, is the caller's. With none it is self-play.
	Entrants []Entrant
}

// A slot is one race with what the environment keeps about it.
type slot struct {
	race engine.Race
	// seed and number say which race of the series it is.
	seed, number uint64
	// mover is the caller's seat in the step under way, or -1 in a race that lingered.
	mover int
	ledger
}

// A ledger's tags are part of a saved Vec.
type ledger struct {
	Paid [engine.MaxCars]float64 `json:"paid"` // each seat's progress when it was last paid
	runner.State
	// Actor is the caller's seat that acted last in a race that is over.
	Actor int `json:"actor,omitempty"`
	// Steps are counted only under a limit.
	Steps int  `json:"steps,omitempty"`
	Stop  stop `json:"stop,omitempty"`
}

// start puts race number n of the series with a seed in the slot.
func (s *slot) start(r *stepper, seed, n uint64) error {
	setup := r.series.Setup(seed, n)
	if err := r.field.reset(s.race, setup); err != nil {
		return err
	}
	s.seed, s.number, s.ledger = seed, n, ledger{State: runner.NewState(setup.Seed)}
	s.markPaid(&r.reward)
	return nil
}

// markPaid leaves no seat anything owing for the race so far.
func (s *slot) markPaid(reward *Reward) {
	for seat := range s.race.Cars() {
		s.Paid[seat] = reward.soFar(s.race, seat)
	}
}

func (s *slot) lane() runner.Lane { return runner.Lane{Race: s.race, State: &s.State} }

// shown is the seat whose observation the caller gets.
func (s *slot) shown() int {
	if s.race.Status() == engine.Running {
		return s.race.Seat()
	}
	return s.Actor
}

// A stepper does for one goroutine what Env and Vec have in common.
type stepper struct {
	*Observer
	series            *Series
	reward            Reward
	field             *Field
	batches           bool // some driver decides for many races at once
	lanes             []runner.Lane
	hasDrivers        bool
	maxLegal, actions int
	// Room for the legal actions of a final observation, which nobody reads.
	spareLegal []engine.Action
	spareTags  []encoding.Tags
}

func newStepper(series *Series, options Options) (*stepper, error) {
	field, err := NewField(options.Entrants)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(options.Entrants, func(e Entrant) bool { return e.Pilot.Outside }) {
		return nil, errors.New("an environment has no seat for an outside car")
	}
	fewest := slices.Min(series.spec.Cars)
	isCallers := func(e Entrant) bool { return e.NewDriver == nil && e.Pilot.Plays() }
	if len(options.Entrants) >= fewest && !slices.ContainsFunc(options.Entrants[:fewest], isCallers) {
		return nil, errors.New("the entrants leave no seat to the caller")
	}
	return &stepper{
		Observer: series.NewObserver(), series: series, reward: options.Reward, field: field, batches: field.runner.Batches(),
		hasDrivers: slices.ContainsFunc(options.Entrants, func(e Entrant) bool { return e.NewDriver != nil }),
		maxLegal:   series.catalog.MaxLegal(), actions: len(series.encoding.Actions),
		spareLegal: make([]engine.Action, series.catalog.MaxLegal()), spareTags: make([]encoding.Tags, series.catalog.MaxLegal()),
	}, nil
}

func (r *stepper) driveRivals(s *slot) error {
	if !r.hasDrivers {
		return nil
	}
	return r.field.runner.Drive(s.lane())
}

// driveAllRivals is driveRivals for some slots, with networks deciding in batches.
func (r *stepper) driveAllRivals(slots []slot) error {
	r.lanes = r.lanes[:0]
	for i := range slots {
		r.lanes = append(r.lanes, slots[i].lane())
	}
	return r.field.runner.DriveAll(r.lanes, nil)
}

// pay adds to rewards what a seat has earned since it was last paid.
func (r *stepper) pay(s *slot, seat int, rewards []float32) {
	if r.reward.shaped() {
		now := r.reward.soFar(s.race, seat)
		rewards[seat] += float32(now - s.Paid[seat])
		s.Paid[seat] = now
	}
}

// payAll settles with every seat of a race that is over.
func (r *stepper) payAll(s *slot, rewards []float32) {
	standings := s.standings()
	for seat, standing := range standings[:s.race.Cars()] {
		if s.Stop == disqualified && seat == s.race.Seat() {
			rewards[seat] += float32(r.reward.forQuitting(standing, s.race) - s.Paid[seat])
			continue
		}
		if r.pay(s, seat, rewards); s.Stop != outOfSteps {
			rewards[seat] += r.reward.forPlace(standing.Place, s.race.Cars())
		}
	}
}

// reportEnd writes how a race ended to row i of the buffers.
func (r *stepper) reportEnd(s *slot, b *Buffers, i int) {
	b.Terminated[i], b.Truncated[i] = s.status() == engine.Ended, s.status() == engine.Truncated
	if b.Disqualified != nil {
		b.Disqualified[i] = s.Stop == disqualified
	}
	if b.FinalFeatures != nil {
		r.Observe(s.race.View(s.shown()), b.FinalFeatures[i*len(r.scales):], r.spareLegal, r.spareTags)
	}
	if b.FinalForfeits != nil {
		b.FinalForfeits[i] = s.Forfeits
	}
	if b.FinalStandings != nil {
		standings := s.standings()
		copy(b.FinalStandings[i*engine.MaxCars:], standings[:])
	}
}

// show writes the caller's observation of a slot to row i of the buffers. reused is as for observe.
func (r *stepper) show(s *slot, b *Buffers, i int, reused bool) {
	seat := s.shown()
	b.Seats[i] = int32(seat)
	if r.observe(s.race.View(seat), b, i, reused); s.Stop == disqualified {
		b.Counts[i] = 0
		clear(b.Legal[i*r.maxLegal:][:r.maxLegal])
		clear(b.Tags[i*r.maxLegal:][:r.maxLegal])
		if b.Mask != nil {
			clear(b.Mask[i*r.actions:][:r.actions])
		}
	}
}

// observe writes a view to row i of the buffers. If they are reused from the last
// step, the row's old legal actions say which part of its mask needs clearing.
func (r *stepper) observe(view engine.View, b *Buffers, i int, reused bool) {
	legal, tags := b.Legal[i*r.maxLegal:][:r.maxLegal], b.Tags[i*r.maxLegal:][:r.maxLegal]
	stale, first, end := min(max(0, int(b.Counts[i])), r.maxLegal), 0, r.actions
	if reused && stale > 0 {
		first, end = int(legal[0]), int(legal[stale-1])+1
	}
	count := r.Observe(view, b.Features[i*len(r.scales):], legal, tags)
	if count < stale { // What is left of the last observation may be another seat's secret.
		clear(legal[count:stale])
		clear(tags[count:stale])
	}
	b.Counts[i] = int32(count)
	if b.Mask != nil {
		mask := b.Mask[i*r.actions:][:r.actions]
		clear(mask[first:end])
		for _, a := range legal[:count] {
			mask[a] = true
		}
	}
}
