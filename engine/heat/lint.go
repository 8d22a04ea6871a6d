package heat

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
)

// maxChicane is the most spaces between a chicane's lines: twice the widest on a printed board.
const maxChicane = 10

// Lint returns a [*engine.FieldError] for a setting of a valid circuit that contradicts itself or
// can have no effect. Such a circuit can still be raced, so that stored races open.
func (c *Circuit) Lint() error {
	var v validate.Report
	for i, k := range c.Corners {
		gap := c.Spaces
		for _, other := range c.Corners {
			gap = min(gap, (k.At-other.At-1+c.Spaces)%c.Spaces+1)
		}
		v.That(!k.Chicane || gap <= maxChicane, validate.Path("corners", i, "chicane"),
			"the corner before this one is %d spaces back, and a chicane's lines are at most %d apart: mark only the later corner of a close pair", gap, maxChicane)
		line := c.legendsLine(k)
		v.That(k.Chevrons <= line, validate.Path("corners", i, "chevrons"),
			"has no effect beyond the Legends line, which is %d spaces before this corner: use fewer, or raise legends_line", line)
		v.That(k.DoubleChevrons <= k.Chevrons, validate.Path("corners", i, "double_chevrons"),
			"counts those of the corner's %d chevrons that are double, so it cannot be more", k.Chevrons)
	}
	for i, at := range c.PressCorners {
		v.That(!slices.Contains(c.PressCorners[:i], at), validate.Path("press_corners", i), "the corner at %d is in the list already", at)
	}
	lintRanges(&v, "gravel.race_line", c.Gravel.RaceLine)
	lintRanges(&v, "gravel.outside", c.Gravel.Outside)
	lintRanges(&v, "flooded", c.Flooded)
	lintRanges(&v, "tunnels", c.Tunnels)
	return v.Err()
}

func lintRanges(v *validate.Report, key string, ranges [][]int) {
	for i, ends := range ranges {
		within := slices.ContainsFunc(ranges[:i], func(other []int) bool { return other[0] <= ends[0] && ends[1] <= other[1] })
		v.That(!within, validate.Path(key, i), "has no effect: an earlier range holds spaces %d to %d already", ends[0], ends[1])
	}
}

// Lint is [Circuit.Lint] for a season's race.
func (f *Fixture) Lint() error {
	var v validate.Report
	for i, corner := range f.Press {
		v.That(!slices.Contains(f.Press[:i], corner), validate.Path("press", i), "has no effect: corner %d has the press already", corner)
	}
	v.That(len(f.ExtraPoints) == 0 || slices.Max(f.ExtraPoints) > 0, "extra_points", "has no effect: every place gets 0")
	v.That(len(f.Press) > 0 || f.Event != doublePressEvent && f.Event != slowPressEvent, "event", "has no effect: no corner has the press")
	return v.Err()
}

// LintOn is [Fixture.Lint] with the race's circuit, which must be valid.
func (f *Fixture) LintOn(c *Circuit) error {
	var v validate.Report
	t, tokens := newTrack(c), 0
	for _, k := range t.Corners {
		tokens += int(bit(!k.Chicane))
	}
	v.That(len(f.RoadTokens) <= tokens, "road_tokens", "has %d tokens, but %s has room for %d: one a corner, with a chicane counted once", len(f.RoadTokens), c.Label(), tokens)
	for i, n := range f.Press {
		v.That(!slices.ContainsFunc(f.Press[:i], func(other int) bool { return t.pressCorner(other) == t.pressCorner(n) }), validate.Path("press", i),
			"has no effect: on %s it is the corner at %d, which has the press already", c.Label(), t.Corners[t.pressCorner(n)].At)
	}
	return cmp.Or(f.Lint(), v.Err())
}

// Lint is [Circuit.Lint] for a ruleset, whichever modules are put in play later. [Rules.Unused] does the rest.
func (r *Rules) Lint() error {
	var v validate.Report
	v.That(r.Championship.Race > 0 || reflect.ValueOf(r.Championship).IsZero(), "championship.race",
		"0 is no race of a season, so the other keys of championship do not apply: count races from 1")
	v.Within("championship", r.Championship.Lint())
	for _, table := range r.cardTables() {
		for _, name := range slices.Sorted(maps.Keys(table.faces)) {
			speeds := table.faces[name].Speed
			for i, speed := range speeds {
				v.That(!slices.Contains(speeds[:i], speed), validate.Path(table.path, name, "speed", i), "has no effect: the card offers speed %d already", speed)
			}
		}
	}
	return v.Err()
}

// Unused lists the settings in which a valid ruleset differs from its base to no effect,
// given the modules and the season's race that it has.
func (r *Rules) Unused(base *Rules) []engine.FieldError {
	var u unused
	r.unusedSwitches(&u, base)
	r.unusedCards(&u, base)

	noWeather := because(!r.Modules.Weather, "the weather is off: add modules: {weather: true}")
	unusedEntries(&u, r, "weather", r.Weather, base.Weather, noWeather)
	for _, token := range slices.Sorted(maps.Keys(r.RoadTokens)) {
		u.note(validate.Path("road_tokens", token), r.RoadTokens[token], base.RoadTokens[token], noWeather)
	}
	u.note("lowest_limit", r.LowestLimit, base.LowestLimit, noWeather)
	u.note("championship.weather", r.Championship.Weather, "", noWeather)
	u.note("championship.road_tokens", len(r.Championship.RoadTokens), 0, noWeather)
	for _, speed := range slices.Sorted(maps.Keys(r.Legends.DiamondBySpeed)) {
		printed := slices.ContainsFunc(r.Legends.Cards, func(card []int) bool { return slices.Contains(card, speed) })
		u.note(validate.Path("legends.diamond_by_speed", speed), r.Legends.DiamondBySpeed[speed], base.Legends.DiamondBySpeed[speed],
			because(!printed, "no card of the Legends has this speed"))
	}
	return u
}

type unused []engine.FieldError

// note adds a setting that differs from the base's, with the first of the reasons that is not empty.
func (u *unused) note(path string, value, base any, reasons ...string) {
	if i := slices.IndexFunc(reasons, func(s string) bool { return s != "" }); i >= 0 && !reflect.DeepEqual(value, base) {
		*u = append(*u, engine.FieldError{Path: path, Cause: "has no effect, since " + reasons[i]})
	}
}

func because(holds bool, reason string) string {
	if holds {
		return reason
	}
	return ""
}

func (r *Rules) unusedSwitches(u *unused, base *Rules) {
	allZero := func(table map[int]int) bool { return slices.Max(slices.Collect(maps.Values(table))) == 0 }
	plain := r.Modules.Garage == "none" && !r.Modules.Weather && r.Championship.Race == 0
	replaced := because(r.Modules.Garage != "none", "the Garage's upgrades replace the starting upgrades")
	noStress := because(r.Supply.Stress == 0, "the supply has no Stress cards")

	u.note("adrenaline", r.Adrenaline, base.Adrenaline, because(allZero(r.AdrenalineByCars), "adrenaline_by_cars gives it to no car"))
	u.note("cooldown_from", r.CooldownFrom, base.CooldownFrom, because(plain && allZero(r.CooldownByGear) && allZero(r.AdrenalineByCars), "neither a gear nor adrenaline cools"))
	u.note("must_slipstream", r.MustSlipstream, base.MustSlipstream, because(plain && r.Slipstream == 0, "a slipstream is 0 spaces long"))
	u.note("mulligan_cost", r.MulliganCost, base.MulliganCost, because(!r.Mulligan, "there is no mulligan: add mulligan: true"))
	u.note("discard_stress", r.DiscardStress, base.DiscardStress, noStress)
	u.note("spin_stress_by_gear", r.SpinStressByGear, base.SpinStressByGear, noStress)
	u.note("starting_upgrades", r.StartingUpgrades, base.StartingUpgrades, replaced)
	u.note("deck.starting_upgrades", r.Deck.StartingUpgrades, base.Deck.StartingUpgrades, replaced, because(!r.StartingUpgrades, "starting_upgrades is false"))
}

func (r *Rules) unusedCards(u *unused, base *Rules) {
	garage, season := r.Modules.Garage, r.Championship.Race > 0
	noGarage := because(garage == "none", "the Garage is off: add modules: {garage: mixed}")
	seasonDrafts := because(season, "a season drafts one upgrade before each race")
	noSeason := because(!season, "sponsor cards come only in the races of a season")

	u.note("garage.copies", r.Garage.Copies, base.Garage.Copies, noGarage)
	u.note("garage.dealt", r.Garage.Dealt, base.Garage.Dealt, noGarage, seasonDrafts, because(r.SnakeDraft, "the snake draft always leaves three"))
	u.note("snake_draft", r.SnakeDraft, base.SnakeDraft, noGarage, seasonDrafts)
	u.note("garage.spare", r.Garage.Spare, base.Garage.Spare, noGarage, because(!season && !r.Modules.Draft && !r.SnakeDraft, "upgrades are dealt, not drafted: add modules: {draft: true}"))
	u.note("sponsors.copies", r.Sponsors.Copies, base.Sponsors.Copies, noSeason)
	u.note("sponsors.press_margin", r.Sponsors.PressMargin, base.Sponsors.PressMargin, noSeason, because(len(r.Championship.Press) == 0, "no corner has the press"))
	for i, table := range r.cardTables() {
		reasons := []string{noGarage, because(garage != table.set && garage != "mixed", "the Garage is "+garage+", which has no "+table.set+" upgrades")}
		if table.set == sponsorSet {
			reasons = []string{noSeason}
		}
		unusedEntries(u, r, table.path, table.faces, base.cardTables()[i].faces, reasons...)
	}
}

// unusedEntries notes the cards or tiles of a table that are changed or left out while it is not in play.
func unusedEntries[T any](u *unused, r *Rules, path string, table, base map[string]T, reasons ...string) {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		_, boxed := base[name]
		left := slices.Index(r.Without, name)
		why := slices.Clone(reasons)
		if face, ok := any(table[name]).(Face); ok && !r.Modules.Has(face.Expansion) {
			why = append(why, "its expansion is not in play: add modules: {expansions: ["+face.Expansion+"]}")
		}
		u.note(validate.Path(path, name), table[name], base[name], append(why, because(boxed && left >= 0, "without leaves it in the box"))...)
		if left >= 0 {
			u.note(validate.Path("without", left), name, nil, why...)
		}
	}
}
