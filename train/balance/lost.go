package balance

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/agents/policy"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// A check races the driver against a yardstick where no ladder shows whether it has lost its way.
const (
	check, cardCheck = "check", "card_check" // name their sums
	checkRaces       = 600
	defaultYardstick = "racer"

	// mostStalled is the share of races that may surely stall before their figures are those of the cap on rounds.
	mostStalled = 0.01
	// mostSlower is by how much a lone car may be slower than its yardstick, which planned for just that.
	mostSlower = 0.02
)

// yardstickOf takes the study's own driver and then its ladder.
func yardstickOf(drivers []string) string { return lists.Or(drivers[1:], defaultYardstick)[0] }

func (p *plan) needsCheck(a arm) bool {
	hasLadder := len(p.Drivers) > 1 && p.Budget.LadderRaces > 0 && !slices.Contains(a.Spec.Cars, 1)
	return !hasLadder && suggest.Fold(p.Drivers[0]) != suggest.Fold(yardstickOf(p.Drivers))
}

func roundsKey(job string, rung int) string { return fmt.Sprint(job, ".", rung, ".centirounds") }

// checkJobs seats the two drivers in turn or, for a lone car, gives each the same deals.
func checkJobs(name string, races int, series *env.Series, drivers ...env.Entrant) (jobs []job) {
	if races = min(races, checkRaces); series.Spec().Cars[0] > 1 {
		return []job{{name, races, series, drivers, inTurn(series, len(drivers)), func(t tally, w *watched, rungs []int) { countPairs(t, name, w, rungs) }}}
	}
	for rung := range drivers {
		jobs = append(jobs, job{name, races, series, drivers[rung : rung+1], nil, func(t tally, w *watched, _ []int) {
			t[roundsKey(name, rung)] += math.Round(100 * agents.FullRounds(w.Standing(0), w.Length()))
		}})
	}
	return jobs
}

// A loss says how a driver has lost its way: in all of a variant's races, or only in those for the cards.
type loss struct {
	race, cards string
	stalls      bool
}

// behind says how the study's driver fell behind a rung in some jobs, if it did, and whether they raced at all.
func behind(total tally, rung int, rival string, jobs ...string) (how string, raced bool) {
	for _, job := range jobs {
		ahead, beaten := total[pairKey(job, 0, rung)], total[pairKey(job, rung, 0)]
		own, other := total[roundsKey(job, 0)], total[roundsKey(job, rung)]
		switch raced = raced || ahead+beaten+other > 0; {
		case ahead < beaten:
			how = fmt.Sprintf("finishes ahead of %s only %.0f%% of the time", rival, math.Floor(100*ahead/(ahead+beaten)))
		case other > 0 && own > other*(1+mostSlower):
			how = fmt.Sprintf("takes %.0f%% more rounds than %s", 100*(own/other-1), rival)
		}
	}
	return how, raced
}

// lossOf asks for no proof that the driver is behind: a verdict withheld costs a run, and a wrong one costs more.
func (p *plan) lossOf(v *Outcome, total, baseline tally) (l loss) {
	// A network must beat every rival. A script or a deck is what it is, and need only beat those that it beats in the baseline.
	driver := p.Drivers[0]
	isNetwork := drivername.Parse(driver).HasNetwork()
	for i, rival := range lists.Or(p.Labels[1:], defaultYardstick) {
		if i+1 < len(p.Drivers) && suggest.Fold(p.Drivers[i+1]) == suggest.Fold(driver) {
			continue
		}
		how, _ := behind(total, i+1, rival, ladder, check)
		usually, raced := behind(baseline, i+1, rival, ladder, check)
		if l.race == "" && how != "" && (isNetwork || raced && usually == "") {
			l.race = fmt.Sprintf("%s has lost its way here, and %s. The figures tell of its mistakes, not of the rules.", p.Labels[0], how)
		}
	}
	for _, m := range v.Measures {
		if m.ID == "stalled" && m.CI[0] > mostStalled {
			l.race, l.stalls = fmt.Sprintf("%s of races stall, with a car that does not finish. Either %s has lost its way here, or the cap on rounds is too low.", m.text(), p.Labels[0]), true
		}
	}
	if how, _ := behind(total, 1, defaultYardstick, cardCheck); how != "" {
		l.cards = fmt.Sprintf("the champion that raced them has lost its way here, and %s.", how)
	}
	return l
}

func (l loss) spoils(m *Measure) bool { return l.race != "" || l.cards != "" && m.Section == cards }

// withhold takes a variant's tests out of the running if they rest on a lost driver, its own or the baseline's.
func (a *analysis) withhold(variant int) {
	v, base := &a.Variants[variant], a.Variants[a.Variants[variant].against].lost
	for i := range v.Measures {
		m := &v.Measures[i]
		if m.doubtful = v.lost.spoils(m); m.doubtful && m.Even != nil {
			m.Even.Verdict = withheld
		}
		if (m.doubtful || base.spoils(m)) && m.Baseline != nil {
			m.Baseline.Verdict = withheld
		}
	}
	if v.lost.race != "" {
		v.Withheld = "No verdict: " + v.lost.race
		return
	}
	var reasons []string
	if base.race != "" {
		reasons = append(reasons, "No verdict on what this changes: the baseline's driver has lost its way.")
	}
	if v.lost.cards != "" {
		reasons = append(reasons, "No verdict on the cards: "+v.lost.cards)
	} else if base.race == "" && base.cards != "" {
		reasons = append(reasons, "No verdict on how the cards change: the baseline's were raced by a driver that has lost its way.")
	}
	v.Withheld = strings.Join(reasons, " ")
}

// nextCommand repeats the study in a new folder, with what a lost driver lacked. Its paths are absolute, as a report may be read anywhere.
func (a *analysis) nextCommand(p *plan, dir string) string {
	const growth = 4
	some := func(holds func(loss) bool) bool {
		return slices.ContainsFunc(a.Variants, func(v Outcome) bool { return holds(v.lost) })
	}
	b, usual := &a.Budget, NewStudy().Budget
	var flags, ending string
	switch {
	case some(func(l loss) bool { return l.stalls }) && b.MaxRounds > 0 && b.MaxRounds < mostRounds:
		flags, ending = fmt.Sprint("--max-rounds ", min(growth*b.MaxRounds, mostRounds)), "-longer"
	case !some(func(l loss) bool { return l != loss{} }):
		return ""
	case !some(func(l loss) bool { return l.race != "" }):
		flags, ending = fmt.Sprintf("--garage mixed --weather --driver %s --trainings %d", policy.Champion, cmp.Or(b.Trainings, usual.Trainings)), "-modules"
	case b.Trainings > 0:
		flags, ending = fmt.Sprint("--train-steps ", max(growth*b.TrainSteps, usual.TrainSteps)), "-longer"
	case drivername.Parse(p.Drivers[0]).Kind == drivername.Network:
		flags, ending = fmt.Sprint("--trainings ", usual.Trainings), "-trained"
	default:
		flags, ending = fmt.Sprintf("--driver %s --trainings %d", policy.Champion, usual.Trainings), "-trained"
	}
	return fmt.Sprintf("pitwall balance %s %s --out %s", shellPath(dir), flags, freeFolder(dir, ending))
}

func shellPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return words.Shell(path)
}

// freeFolder names one beside a study's that does not exist yet, for a shell.
func freeFolder(dir, ending string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	out := dir + ending
	for n := 2; safefile.Exists(out); n++ {
		out = fmt.Sprint(dir, ending, "-", n)
	}
	return words.Shell(out)
}
