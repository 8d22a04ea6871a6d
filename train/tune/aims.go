package tune

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/train/balance"
)

const (
	// official is the aim to lie within the range of the official circuits, in the grid and in the usual measures.
	official = "official"
	grid     = "grid"
	slot     = "slot"
)

var (
	usualMeasures = []string{"rounds", "lead_changes", "overtakes", "halfway_leader_wins", "spent", "spins"}
	skillMeasures = []string{"choices", "gap", "upsets"}
	cardKinds     = []string{adapter.Upgrade, adapter.Weather, adapter.Tactic, adapter.PitCard}
	aimNames      = slices.Concat([]string{official, grid, slot, "minutes", "decisions", "comebacks", "margin", "close_finishes", "corner", "mechanic"}, usualMeasures, skillMeasures, cardKinds)
)

// A span is the values from low to high. Either end may be infinite.
type span struct{ low, high float64 }

var boundless = span{math.Inf(-1), math.Inf(1)}

var dashed = regexp.MustCompile(`^([\d.%]+)\s*[-–]\s*([\d.%]+)$`)

// parseSpan reads one such as 12..15, 12-15, ..5 or 3.. after a name and an equals sign. It is boundless if there is only the name.
func parseSpan(text string) (name string, s span, err error) {
	name, bounds, hasBounds := strings.Cut(text, "=")
	if name, s = strings.TrimSpace(name), boundless; !hasBounds {
		return name, s, nil
	}
	low, high, ok := strings.Cut(dashed.ReplaceAllString(strings.TrimSpace(bounds), "$1..$2"), "..")
	for into, end := range map[*float64]string{&s.low: low, &s.high: high} {
		if end = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(end), "%")); end != "" {
			*into, err = strconv.ParseFloat(end, 64)
			ok = ok && err == nil
		}
	}
	if !ok || s == boundless || !(s.low <= s.high) {
		return "", s, input.Errorf("%q needs a range from low to high, as in %s=4..8, %[2]s=..8 or %[2]s=4..", text, name)
	}
	return name, s, nil
}

// An aim is as the user gives it: shares and wins are in per cent.
type aim struct {
	name string
	span
	// isImplied marks one of those that official stands for.
	isImplied bool
}

func (a aim) kind() string {
	kind, _, _ := strings.Cut(a.name, ".")
	return kind
}

func parseAims(texts []string) (aims []aim, err error) {
	for _, text := range lists.Or(texts, official) {
		var a aim
		if a.name, a.span, err = parseSpan(text); err != nil {
			return nil, err
		}
		i := suggest.Index(a.kind(), aimNames)
		if i < 0 {
			return nil, input.Bad(suggest.Unknown("aim", a.kind(), aimNames))
		}
		switch a.name = aimNames[i] + a.name[len(a.kind()):]; {
		case a.name == official && a.span != boundless:
			return nil, input.Errorf("the aim official takes no range")
		case a.name == official:
			for _, name := range append([]string{slot}, usualMeasures...) {
				aims = append(aims, aim{name, boundless, true})
			}
		case a.span == boundless && (a.kind() == "mechanic" || slices.Contains(cardKinds, a.kind())):
			return nil, input.Errorf("the official circuits give no range for %s: state one, as in %[1]s=..5", a.name)
		case a.name == grid:
			aims = append(aims, aim{slot, a.span, false})
		default:
			aims = append(aims, a)
		}
	}
	return aims, nil
}

// covers reports whether a name is a measure's ID, or its first keys.
func covers(name, id string) bool { return id == name || strings.HasPrefix(id, name+".") }

// A goal is an aim for one measure, in that measure's own unit.
type goal struct {
	id string
	span
	// isMissed says that what was given does not meet it.
	isMissed bool
}

// goalsOf applies aims to the measures of what was given. An aim that is stated takes the place of one that is implied.
func goalsOf(aims []aim, given *balance.Outcome, cars int, evenGrid bool) (goals []goal, err error) {
	for _, a := range aims {
		measures := lists.Keep(given.Measures, func(m balance.Measure) bool { return covers(a.name, m.ID) })
		if len(measures) == 0 && !a.isImplied {
			return nil, input.Errorf("these races have no measure %s: docs/balance.md lists them", a.name)
		}
		first := len(goals)
		for _, m := range measures {
			if a.isImplied && slices.ContainsFunc(aims, func(other aim) bool { return !other.isImplied && covers(other.name, m.ID) }) {
				continue
			}
			g, err := a.goalFor(&m, cars)
			if err != nil {
				return nil, err
			}
			goals = append(goals, g)
		}
		if a.isImplied && a.name == slot && evenGrid {
			raiseToFair(goals[first:], given, cars)
		}
	}
	return goals, nil
}

func fairWins(cars int) span {
	return span{balance.FairLow / float64(cars), balance.FairHigh / float64(cars)}
}

func (a aim) goalFor(m *balance.Measure, cars int) (goal, error) {
	g, doubt := goal{id: m.ID, span: a.span}, 0.0
	switch {
	case a.span != boundless && (m.Unit == "share" || m.Unit == "wins"):
		g.span = span{a.low / 100, a.high / 100}
	case a.span != boundless:
	case a.kind() == slot && !a.isImplied:
		g.span = fairWins(cars)
	case m.Official == nil:
		return g, input.Errorf("the official circuits give no range for %s here: state one, as in %[1]s=4..8", m.ID)
	default: // An official circuit at the end of the range must not miss it by luck.
		g.span, doubt = span{m.Official.Low, m.Official.High}, standardError(m)
	}
	if g.low <= 0 && m.Unit != "wins" && m.Unit != "rounds" && m.Unit != "rating" { // no count is below 0, so one near it is not near to missing
		g.low = math.Inf(-1)
	}
	g.isMissed = m.Value+doubt < g.low || m.Value-doubt > g.high
	return g, nil
}

// raiseToFair holds a grid near to fair, and asks for a fair one in place of one that is not. A few official grids are far from it, and make a poor aim.
func raiseToFair(slots []goal, given *balance.Outcome, cars int) {
	const slack = 0.06 // of an even share
	fair := fairWins(cars)
	nearly := fair.low - slack/float64(cars)
	isFar := slices.ContainsFunc(slots, func(g goal) bool { return g.isMissed || given.Measure(g.id).Value < nearly })
	for i, g := range slots {
		if wins := given.Measure(g.id).Value; isFar {
			slots[i].span, slots[i].isMissed = fair, wins < fair.low || wins > fair.high
		} else {
			slots[i].low = max(g.low, nearly)
		}
	}
}

func standardError(m *balance.Measure) float64 {
	const errorsInAnInterval = 4
	return max((m.CI[1]-m.CI[0])/errorsInAnInterval, 1e-6)
}

// surprise is minus the log of the chance that a normal figure lies in the span. Far outside, it grows in a straight line.
func (s span) surprise(mean, deviation float64) float64 {
	const far = 3
	beyond := max(s.low-mean, mean-s.high) / deviation
	if beyond > far {
		return -math.Log(distuv.UnitNormal.CDF(-far)) + far*(beyond-far)
	}
	return -math.Log(max(1e-9, distuv.UnitNormal.CDF((s.high-mean)/deviation)-distuv.UnitNormal.CDF((s.low-mean)/deviation)))
}

// figuresOf sets a variant's measures beside the goals.
func figuresOf(goals []goal, v *balance.Outcome) (all []Figure) {
	finite := func(end float64) *float64 {
		if math.IsInf(end, 0) {
			return nil
		}
		return &end
	}
	for _, g := range goals {
		f := Figure{ID: g.id, Label: g.id, Low: finite(g.low), High: finite(g.high)}
		if m := v.Measure(g.id); m != nil {
			f.Label, f.Unit, f.Value, f.CI, f.Met = m.Label, m.Unit, m.Value, m.CI, g.low <= m.Value && m.Value <= g.high
		}
		all = append(all, f)
	}
	return all
}

func allMet(all []Figure) bool {
	return !slices.ContainsFunc(all, func(f Figure) bool { return !f.Met })
}
