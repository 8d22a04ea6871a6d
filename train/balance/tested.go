package balance

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
	"github.com/pitwall-rl/pitwall/internal/yamlfile/figures"
)

var carsInWords = [engine.MaxCars + 1]string{"", "one car", "two cars", "three cars", "four cars", "five cars", "six cars", "seven cars", "eight cars", "nine cars"}

const publishedRules = "the published rules"

// describe says what each variant raced.
func (a *analysis) describe(p *plan) error {
	published := make([]engine.Document, len(a.series))
	for i := range a.Variants {
		var err error
		if published[i], err = configs.PublishedFor(a.series[i].Catalog()); err != nil {
			return err
		}
		v, series := &a.Variants[i], a.series[i]
		rules := "its baseline's rules"
		if v.Changes = figures.Changes(published[i], series.Catalog().Rules()[0]); len(v.Changes) == 0 {
			rules = publishedRules
		}
		if i > 0 {
			v.Changes, v.Against, v.PartOf = a.changesBetween(a.series[v.against], series), a.Variants[v.against].Name, p.Arms[i].PartOf
			brought := figures.Changes(published[v.against], published[i]) // by the circuits
			v.Changes = slices.DeleteFunc(v.Changes, func(c Change) bool { return slices.Contains(lists.Map(brought, Change.String), c.String()) })
		}
		parts := []string{cmp.Or(someOf(lists.Map(v.Changes, Change.String), 8), rules), someOf(a.circuitNames(series), 4), carsInWords[a.cars(i)]}
		if laps := series.Spec().Laps; laps > 0 {
			parts = append(parts, words.Counted(laps, "lap"))
		}
		v.Tested, v.Changes = strings.Join(parts, "; "), append([]Change{}, v.Changes...)
	}
	return nil
}

func (a *analysis) circuitNames(series *env.Series) (names []string) {
	for i := range series.Catalog().Circuits() {
		names = append(names, a.game.Course(series.Catalog(), i).Name)
	}
	return names
}

// changesBetween has the figures of a circuit too, if both race it by one name.
func (a *analysis) changesBetween(base, series *env.Series) []Change {
	changes := figures.Changes(base.Catalog().Rules()[0], series.Catalog().Rules()[0])
	if slices.Equal(a.circuitNames(base), a.circuitNames(series)) {
		for i, circuit := range series.Catalog().Circuits() {
			for _, c := range figures.Changes(base.Catalog().Circuits()[i], circuit) {
				if c.Path = "circuit." + c.Path; !slices.ContainsFunc(changes, func(other Change) bool { return other.String() == c.String() }) {
					changes = append(changes, c)
				}
			}
		}
	}
	if from, to := base.Spec().Cars[0], series.Spec().Cars[0]; from != to {
		changes = append(changes, Change{Path: "cars", From: from, To: to})
	}
	return changes
}

// someOf lists items, but no more than so many.
func someOf(items []string, most int) string {
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most-1], ", "), len(items)-most+1)
	}
	return strings.Join(items, ", ")
}
