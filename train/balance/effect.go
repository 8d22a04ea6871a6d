package balance

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
)

// whyIdle says why a figure can have no effect in any of some designs, if that is so.
func (s *Study) whyIdle(path string, designs []*design) (why string) {
	keys := strings.Split(path, ".")
	hasLegends := slices.ContainsFunc(append([]string{s.Driver}, s.Ladder...), func(name string) bool { return drivername.Parse(name).Kind == drivername.Legend })
	for _, d := range designs {
		idle := games.Of(d.game).Study.Idle(&adapter.Design{Rules: d.rules, Circuits: d.circuits, Cars: d.cars, DealsCards: s.Budget.CardRaces > 0, HasLegends: hasLegends})
		i := slices.IndexFunc(idle, func(f adapter.IdleFigure) bool {
			above := strings.Split(f.Path, ".")
			return len(above) <= len(keys) && slices.EqualFunc(above, keys[:len(above)], func(a, b string) bool { return suggest.Fold(a) == suggest.Fold(b) })
		})
		if i < 0 {
			return ""
		}
		why = idle[i].Why
	}
	return why
}

// checkFigures refuses a figure that a variant sets or sweeps to no effect in any of the designs that get it.
func (s *Study) checkFigures(v *Variant, designs []*design) error {
	var report validate.Report
	for _, path := range slices.Sorted(maps.Keys(v.Set)) {
		why := s.whyIdle(path, designs)
		report.That(why == "", "set."+path, "can have no effect, since %s", why)
	}
	for path := range v.Sweep {
		why := s.whyIdle(path, designs)
		report.That(why == "", "sweep."+path, "can have no effect, since %s", why)
	}
	return report.Err()
}

// checkEffect refuses a variant whose races would be the baseline's. A sweep may pass through the baseline's value.
func (s *Study) checkEffect(v *Variant, baseline *design, designs []*design) error {
	if err := s.checkFigures(v, designs); err != nil {
		return err
	}
	cause := "its rules, circuits, cars, laps and seed are all the baseline's"
	for _, d := range designs {
		both := maps.Clone(baseline.figures)
		maps.Copy(both, d.figures)
		for _, path := range slices.Sorted(maps.Keys(both)) {
			if d.figures[path] == baseline.figures[path] {
				continue
			}
			why := s.whyIdle(path, []*design{baseline, d})
			if why == "" {
				return nil
			}
			cause = fmt.Sprintf("all that it changes is idle, such as %s, since %s", path, why)
		}
	}
	return fmt.Errorf("the variant %q can have no effect: %s", v.swept()[0].label(), cause)
}

// lint refuses a file with a setting that has no effect in any variant that races it.
func (s *Study) lint(designs []*design) error {
	for _, d := range designs {
		if !slices.ContainsFunc(designs, func(other *design) bool { return other.files == d.files && other.lint == nil }) {
			return s.blame(d.key, d.lint)
		}
	}
	return nil
}

func (v *Variant) switchesModules() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(v.Set)), func(path string) bool { return strings.HasPrefix(suggest.Fold(path), "modules") })
}

// flatten fills in the design's figures. Names and drawings decide nothing, and each race's length stands for the ways to set its laps.
func (d *design) flatten(series *env.Series, seed uint64) error {
	d.figures = map[string]string{"cars": fmt.Sprint(d.cars), "seed": fmt.Sprint(seed)}
	race := series.Catalog().NewRaces(1)[0]
	for i, doc := range append([]engine.Document{d.rules}, series.Catalog().Circuits()...) {
		var tree map[string]any
		text, err := json.Marshal(doc)
		if err == nil {
			err = json.Unmarshal(text, &tree)
		}
		if err != nil {
			return err
		}
		maps.DeleteFunc(tree, func(key string, _ any) bool { return slices.Contains([]string{"id", "name", "outline", "laps"}, key) })
		if i == 0 {
			d.note("", tree)
			continue
		}
		if err := race.Reset(engine.Setup{Circuit: i - 1, Cars: d.cars, Laps: d.laps}); err != nil {
			return err
		}
		d.figures[validate.Path("circuit", i)] = fmt.Sprint(race.Length(), tree)
	}
	return nil
}

func (d *design) note(prefix string, tree map[string]any) {
	for key, value := range tree {
		if branch, ok := value.(map[string]any); ok {
			d.figures[prefix+key] = "{}"
			d.note(prefix+key+".", branch)
		} else if value != nil {
			d.figures[prefix+key] = fmt.Sprint(value)
		}
	}
}
