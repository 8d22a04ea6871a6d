package train

import (
	"math"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/races/search"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
)

// teaching has the weights that every worker's lessons read in place.
type teaching struct {
	policy *nn.Weights // as it now is, for plain features
	// start is those that the run began with. A rollout has too few races to teach the estimates anything, so they are held to its.
	// Held to each update's own, they would drift further with every one, and search with them.
	start *nn.Weights
}

// lessons are what search has to say of one worker's rollout.
type lessons struct {
	teachers  map[*group]*search.Teacher
	all       []nn.Lesson // one for each of the rollout's Tags
	start     *nn.Actor
	winWeight float32 // in every field, since it only holds
}

func newLessons(t *trainer, w *worker) *lessons {
	r := t.recipe
	l := &lessons{teachers: map[*group]*search.Teacher{}, winWeight: float32(r.WinWeight)}
	l.start = nn.NewActor(w.isa, t.teaching.start, w.actor.Rows, w.maxLegal)
	for _, g := range w.groups {
		var rivals [engine.MaxCars]env.Driver
		for seat, model := range g.field.models {
			rivals[seat] = model.Driver()
		}
		l.teachers[g] = search.NewTeacher(g.field.series, t.teaching.policy, r.Reward, float64(g.winWeight), rivals)
	}
	return l
}

// estimate runs the starting weights on an actor's batch.
func (l *lessons) estimate(actor *nn.Actor) error {
	copy(l.start.Features, actor.Features)
	copy(l.start.Offsets, actor.Offsets)
	copy(l.start.Tags, actor.Tags[:actor.Offsets[actor.Rows]])
	return l.start.Run()
}

// result returns the estimates that a row is held to.
func (l *lessons) result(row int) (value, win float32) {
	_, value = l.start.Result(row)
	return value, l.start.Win(row)
}

// add records the lesson of the decision in a row. One that is not searched only holds the policy where it is.
func (l *lessons) add(w *worker, row int) error {
	g, first := w.groupOf[row], len(l.all)
	race := g.vec.Race(row - g.first)
	advice := trained.Advice{Logits: w.actor.Logits(row), Win: w.actor.Win(row)}
	advice.Legal, _ = g.open(row)
	advice.Chances, advice.Value = w.actor.Result(row)
	for _, chance := range nn.Anchor(w.tempered, advice.Logits) {
		l.all = append(l.all, nn.Lesson{Chance: chance})
	}
	share := searchedShare(race, advice.Win)
	if nn.Uniform(w.rng.Uint64()) >= share {
		return nil
	}
	trials, err := l.teachers[g].Try(race.View(race.Seat()), advice, w.rng.Uint64())
	setAdvantages(l.all[first:], trials, share)
	return err
}

// searchedShare follows what is at stake for the seat on turn: most when the win is in doubt, and near the flag.
func searchedShare(race engine.Race, win float32) float32 {
	const least, atStart, pastFlag = 0.02, 0.35, 0.08
	toGo := 1 - float64(race.Standing(race.Seat()).Distance)/float64(race.Length())
	doubt := 4 * float64(win*(1-win))
	return float32(min(1, least+atStart*math.Pow(doubt, 0.8)/math.Sqrt(max(0, toGo)+pastFlag)))
}

// setAdvantages centres the trials' gains. Each stands for the decisions like it that were not searched, so it is divided by their share.
func setAdvantages(lessons []nn.Lesson, trials []search.Trial, share float32) {
	var tried, sum float32
	for _, t := range trials {
		tried, sum = tried+lessons[t.Index].Chance, sum+lessons[t.Index].Chance*t.Gain
	}
	for _, t := range trials {
		lessons[t.Index].Advantage = (t.Gain - sum/tried) / share
	}
}

// put gives a row of the learner its lesson.
func (l *lessons) put(w *worker, row, i int) {
	first, end := w.rollout.actions(i)
	copy(w.learner.Lessons[w.learner.Offsets[row]:], l.all[first:end])
	d := &w.rollout.Decisions[i]
	w.learner.Targets[row] = nn.Target{Return: d.Value, Win: d.Win, WinWeight: l.winWeight}
}

// study fits the policy to a rollout's lessons. Its rate falls to 0, so the weights need no average.
func (t *trainer) study(spent float64) error {
	rate, _ := t.recipe.schedule(spent)
	if err := t.onEveryWorker(func(i int, w *worker) error {
		err := t.improve(i, w, rate, 1, 0)
		w.rollout.clear()
		w.lessons.all = w.lessons.all[:0]
		return err
	}); err != nil {
		return err
	}
	err := t.workers[0].learner.KeepDoubt(t.weights)
	copy(t.average.All, t.weights.All)
	return err
}
