package balance

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// A grid is fair if every slot wins between these multiples of an even share: 14% to 19.5% with six cars.
const (
	FairLow  = 0.84
	FairHigh = 1.17
)

// The answers to whether a grid is fair, besides open.
const fair, nearlyFair, unfair = "yes", "nearly", "no"

func (m *Measure) isFair(wins float64) bool {
	return wins >= FairLow*m.gauge.even && wins <= FairHigh*m.gauge.even
}

func (v *Outcome) fairness() string {
	slots := v.in(fairness)
	some := func(holds func(m Measure) bool) bool { return slices.ContainsFunc(slots, holds) }
	switch {
	case len(slots) == 0 || v.lost.race != "":
		return ""
	case some(func(m Measure) bool { return m.Even.stands() && !m.isFair(m.Value) }):
		return unfair
	case !some(func(m Measure) bool { return !m.isFair(m.CI[0]) || !m.isFair(m.CI[1]) }):
		return fair
	case some(func(m Measure) bool { return m.Even.stands() }):
		return nearlyFair
	}
	return open
}

// headlines are the measures by which a whole race is judged. The others restate these, or belong to one corner or card.
var headlines = []string{"rounds", "minutes", "spent", "spins", "lead_changes", "overtakes", "halfway_leader_wins", "comebacks", "margin", "close_finishes", "choices"}

func (m *Measure) isHeadline() bool { return slices.Contains(headlines, m.ID) || m.Section == fairness }

// greatestChanges lists the headlines that differ from the baseline, the greatest beside the official range first.
func (v *Outcome) greatestChanges() []Measure {
	found := clearestFirst(lists.Keep(v.Measures, func(m Measure) bool { return m.isHeadline() && m.Baseline.stands() }), toBaseline)
	slices.SortStableFunc(found, func(a, b Measure) int { return cmp.Compare(b.magnitude(), a.magnitude()) })
	return found
}

func (v *Outcome) outliers() []Measure {
	return lists.Keep(v.Measures, func(m Measure) bool { return m.Outlier })
}

// beyondOfficial lists the headlines that lie outside the official range.
func (v *Outcome) beyondOfficial() []Measure {
	return lists.Keep(v.Measures, func(m Measure) bool { return m.isHeadline() && m.Outside != "" })
}

// verdict answers three questions: is it fair, what changes and by how much, and is it like the official circuits?
func (a *analysis) verdict(variant int) string {
	v := &a.Variants[variant]
	if v.lost.race != "" {
		return ""
	}
	sentences := lists.NonZero(map[string]string{
		fair: "It is fair.", nearlyFair: "It is nearly fair.", unfair: "It is not fair.", open: "The study is too small to tell whether it is fair.",
	}[v.Fair])
	if variant > 0 && a.Variants[v.against].lost.race == "" {
		sentences = append(sentences, v.changeInShort())
	}
	if outliers := v.outliers(); len(outliers) > 0 {
		sentences = append(sentences, fmt.Sprintf("Some cards are out of line: %s.", someOf(lists.Map(outliers, func(m Measure) string { return m.Label }), 4)))
	}
	if beyond := v.beyondOfficial(); len(beyond) > 0 {
		labels := slices.Compact(lists.Map(beyond, func(m Measure) string {
			if m.Section == fairness {
				return "the grid"
			}
			return m.Label
		}))
		sentences = append(sentences, fmt.Sprintf("It lies outside the range of the official circuits in %s.", someOf(labels, 3)))
	} else if v.Measure("rounds").Official != nil {
		sentences = append(sentences, "Nothing lies outside the range of the official circuits.")
	}
	return strings.Join(sentences, " ")
}

func (v *Outcome) changeInShort() string {
	changes := v.greatestChanges()
	switch {
	case len(changes) == 0 && v.vaguest() != nil:
		return "The study is too small to tell what changes."
	case len(changes) == 0 && v.Differs:
		return "Only details change."
	case len(changes) == 0:
		return "Nothing changes detectably."
	case changes[0].Baseline.Size == "":
		return fmt.Sprintf("The clearest change is in %s.", changes[0].shift())
	}
	return fmt.Sprintf("The change is %s, and greatest in %s.", changes[0].Baseline.Size, changes[0].shift())
}

// vaguest returns the headline whose interval could hide the greatest change, if that is a large one.
func (v *Outcome) vaguest() (vaguest *Measure) {
	widest := mostModerate
	for i := range v.Measures {
		if m := &v.Measures[i]; m.isHeadline() && m.Section != fairness && m.Section != skill && m.doubt() > widest {
			vaguest, widest = m, m.doubt()
		}
	}
	return vaguest
}

// doubt is the greatest difference from the baseline that the interval allows, in widths of the official range.
func (m *Measure) doubt() float64 {
	if m.Official == nil || m.Baseline == nil || m.Baseline.Verdict == withheld || m.Official.High <= m.Official.Low {
		return 0
	}
	return max(-m.Baseline.CI[0], m.Baseline.CI[1]) / (m.Official.High - m.Official.Low)
}

// flagsToNarrow names the budget at which an interval would be so many times narrower.
func (a *analysis) flagsToNarrow(times float64) string {
	flags := fmt.Sprint("--races ", roundedUp(min(mostRaces, float64(a.Budget.Races)*max(2, times*times))))
	if a.Budget.Trainings > 0 && a.Budget.Trainings < mostTrainings {
		flags += fmt.Sprint(" --trainings ", mostTrainings)
	}
	return flags
}

// remedy is a search that starts from the study's own copies of a variant's files. It is to be run in the study's folder, so that results do not depend on where that is.
func (a *analysis) remedy(variant int, p *plan) string {
	v, spec := &a.Variants[variant], p.Arms[variant].Spec
	isOneCircuit := len(a.series[variant].Catalog().Circuits()) == 1
	var aims string
	switch outliers := v.outliers(); {
	case v.PartOf != "" || v.lost.race != "":
		return ""
	case len(outliers) > 0 && outliers[0].gauge.kind == adapter.Upgrade:
		aims = " --aim upgrade=..10"
	case v.Fair == unfair && isOneCircuit:
		aims = " --aim grid"
	case len(v.beyondOfficial()) == 0 || !isOneCircuit:
		return ""
	}
	command := "pitwall tune --game " + p.Game
	inFolder := func(name string) string {
		if safefile.Exists(name) {
			name = inputsDir + "/" + filepath.Base(name)
		}
		return words.Shell(name)
	}
	for _, circuit := range spec.Circuits {
		command += " --circuit " + inFolder(circuit)
	}
	if !strings.HasPrefix(v.Tested, publishedRules) {
		command += " --rules " + inFolder(spec.Rules[0])
	}
	if spec.Cars[0] != engine.DefaultCars {
		command += fmt.Sprint(" --cars ", spec.Cars[0])
	}
	if spec.Laps != 0 {
		command += fmt.Sprint(" --laps ", spec.Laps)
	}
	return command + aims + " --out tuned"
}
