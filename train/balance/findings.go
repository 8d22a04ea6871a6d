package balance

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

func (a *analysis) findings(variant int) []string {
	v := &a.Variants[variant]
	found := lists.NonZero(v.Withheld)
	if v.lost.race == "" || v.lost.stalls { // where cars spin is the clue to a stall
		found = append(found, v.warnings(a.game)...)
	}
	if v.lost.race != "" {
		return found
	}
	if variant > 0 && a.Variants[v.against].lost.race == "" {
		found = slices.Concat(found, v.changes(), a.byChange(v), a.vagueness(v))
	}
	return slices.Concat(found, a.grid(v), v.unofficial(), v.worths(), v.openQuestions(), a.mixedReleases(v))
}

// mixedReleases warns of a stored study that another release went on with.
func (a *analysis) mixedReleases(v *Outcome) []string {
	own, base := v.sample.total, a.Variants[v.against].sample.total
	if own[followed]+base[followed] == 0 || own.isFollowed() && base.isFollowed() {
		return nil
	}
	return []string{"Some of these races were run by an earlier release, whose champion and rules may differ. To run them all afresh, give this study's folder to pitwall balance with a new --out."}
}

func clearestFirst(measures []Measure, testOf func(Measure) *Test) []Measure {
	clarity := func(m Measure) float64 { return math.Abs(testOf(m).Difference) / testOf(m).estimate.Error }
	slices.SortStableFunc(measures, func(a, b Measure) int { return cmp.Compare(clarity(b), clarity(a)) })
	return measures
}

func toBaseline(m Measure) *Test { return m.Baseline }

// changes tells the greatest headlines, and the clearest difference of each other section, so that forty corners do not bury the rest.
func (v *Outcome) changes() (found []string) {
	const mostHeadlines = 4
	if !v.Differs {
		text := "No detectable difference from the baseline."
		if m := v.Measure("rounds"); m != nil && m.Baseline != nil {
			text += fmt.Sprintf(" The winner's rounds change by %s, if at all.", m.span(m.Baseline.CI))
		}
		return []string{text}
	}
	standing, told := lists.Keep(v.Measures, func(m Measure) bool { return m.Baseline.stands() }), v.greatestChanges()
	told = told[:min(len(told), mostHeadlines)]
	for _, m := range clearestFirst(standing, toBaseline) {
		if !slices.ContainsFunc(told, func(other Measure) bool { return other.Section == m.Section }) && (m.isHeadline() || m.Section != pace || len(told) == 0) {
			told = append(told, m)
		}
	}
	for _, m := range told {
		text := words.Capital(m.shift()) + "."
		if m.Baseline.Size != "" && m.Section != track {
			text += fmt.Sprintf(" That is a %s change: the official circuits run from %s.", m.Baseline.Size, m.officialSpan())
		}
		found = append(found, text)
	}
	if untold := len(standing) - len(told); untold > 0 {
		found = append(found, fmt.Sprintf("The tables have %s.", words.Counted(untold, "further difference")))
	}
	return found
}

// byChange shares a variant's greatest differences out among the changes that make it up.
func (a *analysis) byChange(v *Outcome) (found []string) {
	parts, changes := lists.Keep(a.Variants, func(part Outcome) bool { return part.PartOf == v.Name }), v.greatestChanges()
	for _, whole := range changes[:min(len(changes), len(parts), 2)] {
		var shares []string
		for _, part := range parts {
			effect := "nothing detectable"
			if m := part.Measure(whole.ID); m == nil || m.Baseline == nil || m.Baseline.Verdict == withheld {
				effect = "no verdict"
			} else if m.Baseline.stands() {
				effect = m.showing(m.Baseline.Difference).change(m.Baseline.Difference)
			}
			shares = append(shares, fmt.Sprintf("%s gives %s", someOf(lists.Map(part.Changes, Change.String), 2), effect))
		}
		found = append(found, fmt.Sprintf("Of the %s in %s, each change alone: %s.",
			whole.showing(whole.Baseline.Difference).change(whole.Baseline.Difference), whole.subject(), strings.Join(shares, "; ")))
	}
	return found
}

func (a *analysis) vagueness(v *Outcome) []string {
	m := v.vaguest()
	if m == nil || len(v.greatestChanges()) > 0 {
		return nil
	}
	return []string{fmt.Sprintf("A large change in %s could hide in so few races: %s would show it.", m.subject(), a.flagsToNarrow(m.doubt()/mostSmall))}
}

// unofficial tells the headlines that no official circuit comes near, but for the grid.
func (v *Outcome) unofficial() (found []string) {
	for _, m := range v.beyondOfficial() {
		if m.Section != fairness {
			found = append(found, fmt.Sprintf("%s: %s, which is %s the official circuits' %s.", words.Capital(m.Label), m.text(), m.Outside, m.officialSpan()))
		}
	}
	return found
}

func (v *Outcome) warnings(game *adapter.Study) (found []string) {
	const mostSpins = 0.5
	for _, m := range v.Measures {
		if m.Section == track && m.gauge.kind == "spins" && m.CI[0] > mostSpins {
			found = append(found, fmt.Sprintf("Warning: a corner that cars seldom take cleanly. Each has %s %s.%s", m.text(), m.Label, game.OnSpins))
		}
	}
	return found
}

func (a *analysis) grid(v *Outcome) []string {
	slots := v.in(fairness)
	if len(slots) == 0 {
		return nil
	}
	byValue := func(a, b Measure) int { return cmp.Compare(a.Value, b.Value) }
	best, worst := slices.MaxFunc(slots, byValue), slices.MinFunc(slots, byValue)
	even := best.gauge.even
	yardsticks := fmt.Sprintf(" Fair is %s%%.", best.span([2]float64{FairLow * even, FairHigh * even}))
	if best.Official != nil {
		yardsticks = fmt.Sprintf("%s, and the official circuits have %s.", strings.TrimSuffix(yardsticks, "."), best.officialSpan())
	}
	if v.Fair == fair || v.Fair == open {
		text := fmt.Sprintf("The grid's slots win from %s to %s of races.%s", worst.text(), best.text(), yardsticks)
		if v.Fair == open {
			const margin = 0.06 // of an even share: enough to place most slots on one side of the bounds
			text += fmt.Sprintf(" So few races cannot place every slot: try %s.", a.flagsToNarrow((best.CI[1]-best.CI[0])/2/(margin*even)))
		}
		return []string{text}
	}
	found := []string{fmt.Sprintf("The grid is uneven: %s wins %s of races and %s wins %s.%s", best.place(), best.text(), worst.place(), worst.text(), yardsticks)}
	slot := func(m Measure) int {
		return slices.IndexFunc(slots, func(other Measure) bool { return other.ID == m.ID })
	}
	if total := v.sample.total; v.Fair == unfair && total.isFollowed() {
		lead := func(when string) float64 {
			return (total[leadKey(when, slot(best))] - total[leadKey(when, slot(worst))]) / total["races"]
		}
		found = append(found, lists.NonZero(a.causeOfLead(v, lead("opening"), lead("end")))...)
	}
	return found
}

// causeOfLead says when the best slot's car gets ahead of the worst one's.
func (a *analysis) causeOfLead(v *Outcome, opening, end float64) string {
	if end <= 0 {
		return ""
	}
	text := fmt.Sprintf("On average the first of those two leads the other by %.1f %s after %d rounds, and by %.1f at the end, so ", opening, a.game.Step, openingRounds, end)
	if opening >= end/2 {
		text += "the start decides it."
	} else {
		text += "it gains all through the race." + a.game.OnGrid
	}
	if queues := lists.Keep(v.in(track), func(m Measure) bool { return m.gauge.kind == "blocked" }); len(queues) > 0 {
		worst := slices.MaxFunc(queues, func(a, b Measure) int { return cmp.Compare(a.Value, b.Value) })
		text += fmt.Sprintf(" The worst queue costs each car %s %s.", worst.text(), worst.Label)
	}
	return strings.ReplaceAll(text, " -", " −")
}

var cardKinds = [][2]string{{adapter.Upgrade, "upgrade"}, {adapter.Weather, "weather tile"}, {adapter.Tactic, "tactic card"}, {adapter.PitCard, "pit card"}}

func (v *Outcome) worths() (found []string) {
	for _, m := range v.in(mechanics) {
		if m.Even.stands() {
			found = append(found, fmt.Sprintf("Doing without %s costs a seat %s points of wins (%s).", m.Label, m.number(m.Value, ""), m.span(m.CI)))
		} else {
			found = append(found, fmt.Sprintf("Doing without %s makes no detectable difference to a seat's wins.", m.Label))
		}
	}
	for _, kind := range cardKinds {
		all := v.cardsOf(kind[0])
		if len(all) == 0 || v.lost.cards != "" {
			continue
		}
		if best, worst := all[0], all[len(all)-1]; slices.ContainsFunc(all, func(m Measure) bool { return m.Even.stands() }) {
			found = append(found, fmt.Sprintf("Beside the average %s, cards run from %s (%s) to %s (%s).", kind[1], best.Label, best.text(), worst.Label, worst.text()))
		} else {
			found = append(found, fmt.Sprintf("No detectable difference among the %ss.", kind[1]))
		}
		for _, m := range lists.Keep(all, func(m Measure) bool { return m.Outlier }) {
			found = append(found, fmt.Sprintf("Outlier: the %s %s, at %s (%s).", kind[1], m.Label, m.text(), m.span(m.CI)))
		}
	}
	return found
}

// openQuestions tells the one that is nearest to standing. One comparison in twenty is open by luck alone, so it must be well beyond that.
func (v *Outcome) openQuestions() []string {
	const worthTelling = 0.01
	var (
		nearest        *Test
		claim, section string
	)
	for _, m := range v.Measures {
		for _, t := range []*Test{m.Baseline, m.Even} {
			if t == nil || t.Verdict != open || t.P > worthTelling || nearest != nil && t.P >= nearest.P {
				continue
			}
			from := "the baseline"
			if t == m.Even {
				from = "even"
			}
			nearest, section, claim = t, m.Section, fmt.Sprintf("%s may be %s from %s", m.subject(), m.showing(t.Difference).change(t.Difference), from)
		}
	}
	if nearest == nil {
		return nil
	}
	return []string{fmt.Sprintf("Open: %s, but among so many comparisons that can be luck. %s.", claim, words.Capital(nearest.remedy(section)))}
}

// remedy names the flags that would settle an open test of some section.
func (t *Test) remedy(section string) string {
	if t.RacesToSettle == 0 {
		return "no budget is likely to settle it"
	}
	var flags []string
	if t.RacesToSettle > t.races {
		flag := map[string]string{skill: "--ladder-races ", mechanics: "--mechanics=", cards: "--cards="}[section]
		flags = append(flags, fmt.Sprint(cmp.Or(flag, "--races "), t.RacesToSettle))
	}
	if t.NeedsTrainings {
		flags = append(flags, fmt.Sprint("--trainings ", mostTrainings))
	}
	return "to settle it, use " + strings.Join(flags, " ")
}
