package live

import (
	"cmp"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/play/coach"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

func (r *Race) openCoach() (err error) {
	if r.coach == nil {
		r.coach, err = coach.New(r.series)
	}
	return err
}

// Advice is the coach's to the person on the screen. also is the index of a choice to weigh besides, or -1.
func (r *Race) Advice(also int) (coach.Advice, error) {
	if r.IsOver() || r.IsCompanion() {
		return coach.Advice{}, input.Errorf("there is no decision to advise on")
	}
	if err := r.openCoach(); err != nil {
		return coach.Advice{}, err
	}
	seat := r.race.Seat()
	return r.coach.Advise(r.race.View(seat), display.Of(r.Screen(seat)).Decision.Choices, also)
}

// A Review is one person's.
type Review struct {
	Seat int    `json:"seat"`
	Name string `json:"name"`
	coach.Review
}

// Reviews goes over a race on the screen, for each person who drove it to the end.
func (r *Race) Reviews() (all []Review, err error) {
	if !r.IsOver() || r.IsCompanion() {
		return nil, input.Errorf("only a race on the screen that is over can be reviewed")
	}
	if err := r.openCoach(); err != nil {
		return nil, err
	}
	for seat, driver := range r.Drivers {
		if driver == Human && !r.forfeits[seat] {
			review, err := r.review(seat)
			if err != nil {
				return nil, err
			}
			all = append(all, Review{seat, r.Names[seat], review})
		}
	}
	return all, nil
}

func (r *Race) review(seat int) (coach.Review, error) {
	races, reviewer := r.series.Catalog().NewRaces(2), r.coach.NewReviewer(seat)
	race, before := races[0], races[1]
	entries := lists.Keep(r.entries, func(e entry) bool { return e.seat == seat })
	var steps []engine.Action
	report := func(share float64) error { return progress.Report(r.series.Context(), "going over the race", share) }
	defer func() { _ = report(1) }()
	err := race.Reset(r.Setup)
	for i := 0; i < len(r.moves) && err == nil; i++ {
		made, _ := r.moves[i].in(race) // it was found before
		if len(entries) > 0 && i >= entries[0].moves {
			if len(steps) == 0 {
				before.CopyFrom(race)
			}
			if steps = append(steps, made.Action); i+1 == len(r.moves) || !r.moves[i+1].Follows {
				err = cmp.Or(report(float64(i)/float64(len(r.moves))), reviewer.See(before, steps, entries[0].turns))
				steps, entries = nil, entries[1:]
			}
		}
		err = cmp.Or(err, made.Apply(race))
	}
	if err != nil {
		return coach.Review{}, err
	}
	return reviewer.Finish(race)
}
