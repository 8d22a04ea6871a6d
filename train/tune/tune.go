// Package tune searches for the smallest edits that make a circuit or a ruleset meet a designer's aims.
//
// [Prepare] lays a [Request] out in a folder, and [Run] carries it out as a row of balance studies. docs/tune.md has the method.
package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/train/balance"
)

// A Request says what to tune, and to what end. Start from [NewRequest].
type Request struct {
	// Races has one ruleset and one number of cars. A circuit can be tuned only if it is the only one.
	Races env.Spec `json:"races"`
	// Aims are as in "grid", "rounds=12..15" or "upgrade=..5". None means "official".
	Aims []string `json:"aims"`
	// MayChange has "circuit", "rules", or figures' paths as in "corners.*.limit" or "heat=4..8".
	// None means the circuit if there is one, and else the rules.
	MayChange []string `json:"may_change"`
	// Edits is the most figures that a proposal changes. It is 0 for three, or for one on each card that misses an aim.
	Edits  int    `json:"edits"`
	Driver string `json:"driver"`
	Budget Budget `json:"budget"`
	Seed   uint64 `json:"seed,string"`
}

// A Budget is what a search spends.
type Budget struct {
	// Races are for the first look at an edit. Each later stage takes a multiple of that.
	Races int `json:"races"`
	// Rounds is the most times that new edits are tried.
	Rounds int `json:"rounds"`
	// Trainings and TrainSteps are as in a study, for the before and after. A driver that is no network has none.
	Trainings  int   `json:"trainings"`
	TrainSteps int64 `json:"train_steps"`
}

// NewRequest returns one with the default driver and budget.
func NewRequest() Request {
	study := balance.NewStudy()
	return Request{Driver: study.Driver, Seed: 1, Budget: Budget{Races: 600, Rounds: 4, Trainings: study.Budget.Trainings, TrainSteps: 200_000}}
}

// The outcomes of a search, as [Results.Outcome] has them.
const (
	AlreadyMet = "already_met"
	Met        = "met"
	NotMet     = "not_met"
	// Withheld says that the driver cannot race what was given well enough to judge it.
	Withheld = "withheld"
)

// Results are what results.json holds.
type Results struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Outcome string `json:"outcome"`
	Summary string `json:"summary"`
	// Before has each figure that there is an aim for, as it was given.
	Before []Figure `json:"before"`
	// Proposals meet every aim, the smallest first. If there is none, Nearest has the edits that came closest.
	Proposals []Proposal `json:"proposals"`
	Nearest   []Proposal `json:"nearest,omitempty"`
	// Report is the page of the study that those figures come from.
	Report string `json:"report"`
}

// A Proposal is an edit, measured on seeds that chose nothing.
type Proposal struct {
	// File is the circuit if that is changed, and else the ruleset. Circuit and Rules are empty for one that is not.
	File    string           `json:"file"`
	Circuit string           `json:"circuit,omitempty"`
	Rules   string           `json:"rules,omitempty"`
	Changes []balance.Change `json:"changes"`
	After   []Figure         `json:"after"` // in the order of [Results.Before]
}

// A Figure is a study's measure beside its aim. A share is from 0 to 1.
type Figure struct {
	ID    string     `json:"id"`
	Label string     `json:"label"`
	Unit  string     `json:"unit"`
	Value float64    `json:"value"`
	CI    [2]float64 `json:"ci"`
	// Low and High are the aim. Either may be nil.
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
	Met  bool     `json:"met"`
}

// shortfall is how far the value lies outside the aim, as a share of the end that it misses.
func (f Figure) shortfall() float64 {
	const leastEnd = 0.01
	switch {
	case f.Low != nil && f.Value < *f.Low:
		return (*f.Low - f.Value) / max(math.Abs(*f.Low), leastEnd)
	case f.High != nil && f.Value > *f.High:
		return (f.Value - *f.High) / max(math.Abs(*f.High), leastEnd)
	}
	return 0
}

func (f Figure) number(value float64) string {
	switch f.Unit {
	case "share":
		return fmt.Sprintf("%.1f%%", 100*value)
	case "wins":
		return fmt.Sprintf("%+.1f points", 100*value)
	}
	return fmt.Sprintf("%.3g", value)
}

// String is the value as a report has it, and says if that misses the aim.
func (f Figure) String() string {
	if !f.Met {
		return f.number(f.Value) + " (missed)"
	}
	return f.number(f.Value)
}

// AimText is the aim in words.
func (f Figure) AimText() string {
	switch {
	case f.Low == nil && f.High == nil:
		return "any"
	case f.Low == nil:
		return "at most " + f.number(*f.High)
	case f.High == nil:
		return "at least " + f.number(*f.Low)
	}
	return f.number(*f.Low) + " to " + f.number(*f.High)
}

// Options say how a search runs. None changes its results.
type Options struct {
	// Threads is 0 for all cores.
	Threads int
	// Progress, if set, is told the stage and its share done, from any goroutine.
	Progress func(stage string, share float64)
}

// Run does what is left of a prepared search, and writes its proposals, results.json and report.html.
func Run(ctx context.Context, dir string, options Options) (*Results, error) {
	return advance(ctx, dir, func(study, stage string, report bool) (*balance.Results, error) {
		o := balance.Options{Threads: options.Threads, NoReport: !report}
		if options.Progress != nil {
			o.Progress = func(share float64) { options.Progress(stage, share) }
		}
		return balance.Run(ctx, study, o)
	})
}

// Pending takes a prepared search as far as it goes without racing. It returns the folder of the study that the
// search waits for, and those of its parts that are still to do. There are none once the search is over.
func Pending(ctx context.Context, dir string) (study string, parts []string, err error) {
	waiting := errors.New("waiting")
	_, err = advance(ctx, dir, func(folder, _ string, report bool) (_ *balance.Results, err error) {
		if parts, err = balance.Pending(folder); err != nil || len(parts) > 0 {
			study = folder
			return nil, cmp.Or(err, waiting)
		}
		return balance.Run(ctx, folder, balance.Options{NoReport: !report})
	})
	if errors.Is(err, waiting) {
		err = nil
	}
	return study, append([]string{}, parts...), err
}
