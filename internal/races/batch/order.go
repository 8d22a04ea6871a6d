package batch

import (
	"cmp"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// fewCourses is how many pairs of a circuit and a ruleset can all keep their drivers' tables in memory.
const fewCourses = 4

func courses(catalog engine.Catalog) int { return len(catalog.Circuits()) * len(catalog.Rules()) }

// networkLanes is how many races a thread keeps going for its networks. Each race holds the
// tables of its circuit, so where circuits are many a thread keeps to about one at a time.
func networkLanes(catalog engine.Catalog, races, most int) int {
	const fewest = 6 // a size of pass that networks have
	if courses(catalog) <= fewCourses {
		return most
	}
	return min(most, max(fewest, races/courses(catalog)))
}

// raceOrder returns the race to start in place of each from first up to end. Where circuits are many it takes
// them one after another, so that each table is built once and can then go. No race's result depends on the order.
func raceOrder(catalog engine.Catalog, first, end int, seating LineUp) func(n int) int {
	const mostSorted = 1 << 20 // sorting more would delay the start
	if courses(catalog) <= fewCourses {
		return func(n int) int { return n }
	}
	type entry struct{ course, n int }
	entries, rulesets := make([]entry, max(0, min(end-first, mostSorted))), len(catalog.Rules())
	for i := range entries {
		setup, _ := seating(first + i)
		entries[i] = entry{setup.Circuit*rulesets + setup.Rules, first + i}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(a.course-b.course, a.n-b.n) })
	return func(n int) int {
		if n-first < len(entries) {
			return entries[n-first].n
		}
		return n
	}
}
