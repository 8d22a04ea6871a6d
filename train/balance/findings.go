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

func (m *Measure) precision() (scale float64, digits int) {
	scale, digits = 1, 2
	switch {
	case m.Unit == share || m.Unit == wins:
		scale, digits = 100, 1
	case m.Unit == rating:
		digits = 0
	case math.Abs(m.Value) >= 100:
		digits = 1
	}
	return scale, digits + m.extraDigits
}

// showing gives the measure with enough digits that a small difference does not read as "up from 0.01 to 0.01".
func (m *Measure) showing(difference float64) *Measure {
	const mostExtra = 3
	finer := *m
	scale, digits := m.precision()
	for finer.extraDigits < mostExtra && math.Abs(scale*difference) < math.Pow10(-digits-finer.extraDigits) {
		finer.extraDigits++
	}
	return &finer
}

// number writes a figure of a measure, without its unit.
func (m *Measure) number(value float64, sign string) string {
	scale, digits := m.precision()
	value *= scale
	if math.Abs(value) < 0.5*math.Pow(0.1, float64(digits)) {
		value, sign = 0, ""
	}
	return strings.Replace(fmt.Sprintf("%"+sign+".*f", digits, value), "-", "−", 1)
}

func (m *Measure) text() string {
	switch m.Unit {
	case share:
		return m.number(m.Value, "") + "%"
	case wins, "rounds":
		return m.change(m.Value)
	}
	return m.number(m.Value, "")
}

func (m *Measure) change(by float64) string {
	return m.number(by, "+") + map[string]string{share: " points", wins: " points", "rounds": " rounds"}[m.Unit]
}

func (m *Measure) span(ci [2]float64) string {
	return m.number(ci[0], "") + " to " + m.number(ci[1], "")
}

// subject names a measure within a sentence.
func (m *Measure) subject() string {
	if m.Section == mechanics || m.Section == cards {
		return "the worth of " + m.Label
	}
	return m.Label
}

func (a *analysis) findings(variant int) []string {
	v := &a.Variants[variant]
	found := lists.NonZero(v.Withheld)
	if v.lost.race == "" || v.lost.stalls { // where cars spin is the clue to a stall
		found = append(found, v.warnings(a.game)...)
	}
	if v.lost.race != "" {
		return found
	}
	if variant > 0 && a.Variants[0].lost.race == "" {
		found = append(found, v.changes()...)
	}
	return slices.Concat(found, v.grid(), v.worths(), v.openQuestions())
}

func clearestFirst(measures []Measure, testOf func(Measure) *Test) []Measure {
	clarity := func(m Measure) float64 { return math.Abs(testOf(m).Difference) / testOf(m).estimate.Error }
	slices.SortStableFunc(measures, func(a, b Measure) int { return cmp.Compare(clarity(b), clarity(a)) })
	return measures
}

func toBaseline(m Measure) *Test { return m.Baseline }

// changes tells the clearest difference of each section, so that forty corners do not bury the rest.
func (v *Outcome) changes() (found []string) {
	if !v.Differs {
		text := "No detectable difference from the baseline."
		for _, m := range v.Measures {
			if m.ID == "rounds" && m.Baseline != nil {
				text += fmt.Sprintf(" The winner's rounds change by %s, if at all.", m.span(m.Baseline.CI))
			}
		}
		return []string{text}
	}
	untold := 0
	for _, section := range []string{pace, fairness, skill, drama, mechanics, cards, track} {
		for i, m := range clearestFirst(lists.Keep(v.in(section), func(m Measure) bool { return m.Baseline.stands() }), toBaseline) {
			if i > 0 {
				untold++
				continue
			}
			t, m := m.Baseline, m.showing(m.Baseline.Difference)
			found = append(found, fmt.Sprintf("%s: %s from %s to %s (a change of %s).",
				words.Capital(m.subject()), map[string]string{higher: "up", lower: "down"}[t.Verdict], m.number(m.Value-t.Difference, ""), m.text(), m.span(t.CI)))
		}
	}
	if untold > 0 {
		found = append(found, fmt.Sprintf("Further differences in the tables: %d.", untold))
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

func (v *Outcome) grid() []string {
	slots := v.in(fairness)
	if len(slots) == 0 {
		return nil
	}
	byValue := func(a, b Measure) int { return cmp.Compare(a.Value, b.Value) }
	best, worst := slices.MaxFunc(slots, byValue), slices.MinFunc(slots, byValue)
	even := best.number(best.gauge.even, "")
	if !slices.ContainsFunc(slots, func(m Measure) bool { return m.Even.stands() }) {
		return []string{fmt.Sprintf("No detectable advantage on the grid: the wins run from %s to %s, and an even share is %s%%.", worst.text(), best.text(), even)}
	}
	place := func(m Measure) string { return strings.TrimPrefix(m.Label, "wins from ") }
	return []string{fmt.Sprintf("The grid is uneven: %s wins %s of races and %s wins %s, where an even share is %s%%.", place(best), best.text(), place(worst), worst.text(), even)}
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
		nearest *Test
		claim   string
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
			nearest, claim = t, fmt.Sprintf("%s may be %s from %s", m.subject(), m.showing(t.Difference).change(t.Difference), from)
		}
	}
	if nearest == nil {
		return nil
	}
	return []string{fmt.Sprintf("Open: %s, but among so many comparisons that can be luck. %s.", claim, words.Capital(nearest.remedy()))}
}

// remedy says what would settle an open test.
func (t *Test) remedy() string {
	races := words.Grouped(float64(t.RacesToSettle))
	switch {
	case t.RacesToSettle == 0:
		return "no budget is likely to settle it"
	case t.NeedsTrainings:
		return fmt.Sprintf("%d trainings and about %s races would settle it", mostTrainings, races)
	}
	return fmt.Sprintf("about %s races would settle it", races)
}
