package balance

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/races/batch"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/train"
)

const (
	untrainedParts = 6
	// batchesAPart is how finely the races are summed. The spread among batches gives the intervals.
	batchesAPart = 8
	// stepsARace weighs a race against training, for the progress shown.
	stepsARace = 100
)

// A tally is sums over some races, by name. They are whole numbers, so their order does not matter.
type tally map[string]float64

// A record is the file of a part that is done.
type record struct {
	Digest  string  `json:"digest"`
	Batches []tally `json:"batches"`
	Chart   chart   `json:"chart,omitempty"`
}

// A part is one training on one variant, and that driver's share of the races.
type part struct {
	*plan
	dir          string
	index, group int // of the arm, and among its parts
	// rivals opens the arm's series and its drivers as they ship, once, since scripts work out tables.
	rivals   func(context.Context) (*opened, error)
	progress func(share float64)

	batches []tally
	chart   chart
	spent   float64
}

type opened struct {
	series  *env.Series
	drivers []env.Entrant
	// yardstick has the driver for a check, if the variant needs one.
	yardstick []env.Entrant
}

func (p *plan) open(ctx context.Context, a arm) (*opened, error) {
	series, err := env.Open(a.Spec)
	if err != nil {
		return nil, err
	}
	o := &opened{series: series.WithContext(ctx)}
	if o.drivers, err = agents.Open(o.series, p.Drivers...); err == nil && p.needsCheck(a) {
		o.yardstick, err = agents.Open(o.series, yardstickOf(p.Drivers))
	}
	return o, err
}

func (p *plan) groups() int { return cmp.Or(p.Budget.Trainings, untrainedParts) }

func (p *plan) parts(dir string) (parts []*part) {
	for i, a := range p.Arms {
		var (
			once sync.Once
			o    *opened
			err  error
		)
		rivals := func(ctx context.Context) (*opened, error) {
			once.Do(func() { o, err = p.open(ctx, a) })
			return o, err
		}
		for group := range p.groups() {
			parts = append(parts, &part{plan: p, dir: dir, index: i, group: group, rivals: rivals})
		}
	}
	return parts
}

func (p *plan) pending(dir string) []*part {
	return lists.Keep(p.parts(dir), func(part *part) bool {
		_, err := part.load()
		return err != nil
	})
}

func (p *part) name() string              { return fmt.Sprint(p.index, "-", p.group+1) }
func (p *part) path(ending string) string { return filepath.Join(p.dir, partsDir, p.name()+ending) }

func (p *part) load() (r record, err error) {
	if err = readJSON(p.path(".json"), &r); err == nil && (r.Digest != p.Digest || len(r.Batches) != batchesAPart) {
		err = fmt.Errorf("%s belongs to another study", p.path(".json"))
	}
	return r, err
}

// spend notes some work, in steps of training.
func (p *part) spend(steps float64) {
	b := &p.Budget
	whole := stepsARace * float64(b.Races+b.LadderRaces+len(p.game().Mechanics)*b.MechanicRaces+b.CardRaces) / float64(p.groups())
	if p.needsCheck(p.Arms[p.index]) {
		whole += stepsARace * float64(min(b.Races, checkRaces)) / float64(p.groups())
	}
	if b.Trainings > 0 {
		whole += float64(b.TrainSteps)
	}
	p.spent += steps
	p.progress(min(1, p.spent/whole))
}

func (p *part) run(ctx context.Context) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	o, err := p.rivals(ctx)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(p.dir, partsDir), 0o777); err != nil {
		return err
	}
	drivers := slices.Clone(o.drivers)
	if isProgram(p.Drivers[0]) { // each part has its own processes
		own, err := agents.Open(o.series, p.Drivers[0])
		if err != nil {
			return err
		}
		defer agents.Close(own...)
		drivers[0] = own[0]
	}
	if p.Budget.Trainings > 0 {
		if drivers[0], err = p.adapt(ctx, o.series); err != nil {
			return fmt.Errorf("training on %s: %w", p.Arms[p.index].Name, err)
		}
	}
	for range batchesAPart {
		p.batches = append(p.batches, tally{})
	}
	jobs := p.jobs(o.series, drivers)
	for _, yardstick := range o.yardstick {
		jobs = append(jobs, checkJobs(check, p.Budget.Races, o.series, drivers[0], yardstick)...)
	}
	for _, job := range jobs {
		if err := p.race(ctx, job); err != nil {
			return err
		}
	}
	if p.Budget.CardRaces > 0 {
		if err := p.raceCards(ctx, o.series, drivers[0]); err != nil {
			return err
		}
	}
	return writeJSON(p.path(".json"), record{p.Digest, p.batches, p.chart})
}

// adapt fine-tunes the study's driver, or goes on with that.
func (p *part) adapt(ctx context.Context, series *env.Series) (env.Entrant, error) {
	tuned, folder, a := p.path(".safetensors"), p.path(".run"), &p.Arms[p.index]
	if !safefile.Exists(tuned) {
		r, err := train.FineTuning(p.Drivers[0], a.Spec)
		if err != nil {
			return env.Entrant{}, err
		}
		r.Circuits, r.Rules, r.Cars, r.Laps = a.Spec.Circuits, a.Spec.Rules, a.Spec.Cars, a.Spec.Laps
		r.Steps, r.Threads, r.Seed = p.Budget.TrainSteps, 1, engine.Derive(a.Seed, "training", uint64(p.group))
		// A short run needs more and larger steps than a champion's last ones, and an average that follows them.
		r.Races, r.Rollout, r.Minibatch, r.LearningRate, r.FinalLearningRate, r.Average = 128, 16384, 1024, 6e-4, 5e-5, 0.85
		r.Score.Against, r.Score.FinalAgainst = nil, nil
		if r.MaxRounds, err = p.cap(series, series.Setup(0, 0)); err != nil {
			return env.Entrant{}, err
		}
		r.MaxRounds *= 2 // the other circuits may be longer
		told := int64(0)
		result, err := train.Run(ctx, r, train.Options{Dir: folder, Resume: true, Progress: func(now train.Progress) {
			p.spend(float64(now.Steps - told))
			told = now.Steps
		}})
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = os.Rename(result.Checkpoint, tuned)
		}
		if err != nil {
			return env.Entrant{}, err
		}
	}
	entrants, err := agents.Open(series, tuned)
	if err != nil {
		return env.Entrant{}, err
	}
	return entrants[0], os.RemoveAll(folder)
}

// cap is the round after which a race counts as stalled. The game's own would let a bad variant take hours.
func (p *part) cap(series *env.Series, setup engine.Setup) (int, error) {
	race := series.Catalog().NewRaces(1)[0]
	err := race.Reset(setup)
	return cmp.Or(p.Budget.MaxRounds, 30+race.Length()/2), err
}

// A job is one kind of race.
type job struct {
	purpose string // keeps its seeds apart from the others'
	races   int    // over all the parts
	series  *env.Series
	drivers []env.Entrant
	seats   func(n int) []int // nil for the first driver in every seat
	count   func(t tally, w *watched, seats []int)
}

func (p *part) jobs(series *env.Series, drivers []env.Entrant) []job {
	jobs, cars := []job{{"races", p.Budget.Races, series, drivers[:1], nil, p.countAndChart}}, series.Spec().Cars[0]
	if cars == 1 {
		return jobs
	}
	if len(drivers) > 1 {
		jobs = append(jobs, job{ladder, p.Budget.LadderRaces, series, drivers, inTurn(series, len(drivers)), countLadder})
	}
	for _, m := range p.game().Mechanics {
		if p.Budget.MechanicRaces > 0 {
			firstBanned := func(int) []int { return append([]int{1}, make([]int, cars-1)...) }
			jobs = append(jobs, job{"mechanic", p.Budget.MechanicRaces, series, []env.Entrant{drivers[0], trained.Banned(drivers[0], m.Uses)}, firstBanned, countMechanic(m.ID)})
		}
	}
	return jobs
}

func (p *part) countAndChart(t tally, w *watched, seats []int) {
	if countRace(t, w, seats); len(w.catalog.Circuits()) <= mostMapped {
		p.chart.add(w.circuit, w.Spaces)
	}
}

// inTurn moves some drivers on by a seat each time that the circuits come round.
func inTurn(series *env.Series, drivers int) func(n int) []int {
	return func(n int) (seats []int) {
		for seat := range series.Spec().Cars[0] {
			seats = append(seats, (n/len(series.Spec().Circuits)+seat)%drivers)
		}
		return seats
	}
}

// raceCards measures the cards, in the races that the game lays down for that.
func (p *part) raceCards(ctx context.Context, series *env.Series, driver env.Entrant) error {
	deals, races := p.game().Deals(series.Spec(), series.Catalog().Rules()[0]), p.Budget.CardRaces
	for i, deal := range deals {
		jobs, err := cardJobs(deal, series, driver, races*(i+1)/len(deals)-races*i/len(deals))
		for j := 0; j < len(jobs) && err == nil; j++ {
			err = p.race(ctx, jobs[j])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func cardJobs(deal adapter.Deal, series *env.Series, driver env.Entrant, races int) (jobs []job, err error) {
	if deal.Races != nil {
		dealt, err := env.Open(*deal.Races)
		if err != nil {
			return nil, err
		}
		names := []string{driver.Name}
		if deal.ByChampion {
			names = []string{trained.Champion, defaultYardstick}
		}
		series = dealt.WithContext(series.Context())
		opened, err := agents.Open(series, names...)
		if err != nil {
			return nil, err
		}
		if driver = opened[0]; deal.ByChampion { // which was not trained on the variant
			jobs = checkJobs(cardCheck, races, series, driver, opened[1])
		}
	}
	if deal.Forced != nil {
		driver = trained.Banned(driver, func(view engine.View, a engine.Action) bool { return !deal.Forced(view, a) })
	}
	return append(jobs, job{deal.Purpose, races, series, []env.Entrant{driver}, nil, countCards(deal.Kinds...)}), nil
}

// race plays the part's share of a job. Race n has the same seed in every variant.
func (p *part) race(ctx context.Context, j job) (err error) {
	first, end := j.races*p.group/p.groups(), j.races*(p.group+1)/p.groups()
	if first == end {
		return nil
	}
	seed, caps := engine.Derive(p.Arms[p.index].Seed, j.purpose, 0), map[int]int{}
	seatsOf := func(n int) []int {
		if j.seats == nil {
			return make([]int, j.series.Spec().Cars[0])
		}
		return j.seats(n)
	}
	seating := func(n int) (engine.Setup, []int) {
		setup := j.series.Setup(seed, uint64(n))
		if caps[setup.Circuit] == 0 {
			caps[setup.Circuit], _ = p.cap(j.series, setup) // the race itself fails alike
		}
		setup.MaxRounds = caps[setup.Circuit]
		return setup, seatsOf(n)
	}
	cycle := len(j.series.Catalog().Circuits())
	if j.purpose == ladder {
		cycle *= len(j.drivers)
	}
	watch := func(race engine.Race) engine.Race { return newWatched(race, j.series.Catalog()) }
	forfeited := false
	err = batch.New(j.series, j.drivers, 1, end-first, watch).Play(ctx, first, end, seating, func(r batch.Result) {
		j.count(p.batches[batchOf(r.N-first, end-first, cycle)], r.Race.(*watched), r.Seats)
		p.spend(stepsARace)
		forfeited = forfeited || r.Forfeits != env.Forfeits{}
	})
	if err == nil && forfeited {
		return input.Errorf("%s forfeited a race, so its figures would mislead: pitwall eval says why", p.Drivers[0])
	}
	return err
}

// batchOf puts one of a part's races in a batch. Where it can, it gives each batch whole cycles of the circuits
// and the seating, since batches with different mixes of those would differ by more than chance.
func batchOf(n, races, cycle int) int {
	if races/cycle < batchesAPart {
		cycle = 1
	}
	return min(n/cycle*batchesAPart/(races/cycle), batchesAPart-1)
}
