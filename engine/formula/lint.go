package formula

import (
	"fmt"
	"maps"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
)

// Lint returns a [*engine.FieldError] for a setting of a valid board that can have no effect.
// Such a board can still be raced, so that stored races open.
func (b *Board) Lint() error {
	var v validate.Report
	t, serves := newTrack(b), map[int]bool{}
	for i, row := range t.rows {
		entered := spread(t.Ends(i-1)) | outermost(row.begins)
		for lane, safe := range row.safe {
			if safe > 0 {
				serves[t.Row(i+int(row.spinOff))] = true
				v.That(entered>>lane&1 != 0, validate.Path("rows", i), "the corner in lane %d of row %d has no effect: no square leads to it", lane, i)
			}
		}
	}
	for i, row := range b.SpinPoints {
		path := validate.Path("spin_points", i)
		v.That(!slices.Contains(b.SpinPoints[:i], row), path, "has no effect: row %d has a spin-off point already", row)
		// A board must have one, even if it has no corner.
		v.That(serves[row] || len(serves) == 0 && i == 0, path, "has no effect: row %d is not the nearest spin-off point to any corner square", row)
	}
	return v.Err()
}

// Lint is [Board.Lint] for a ruleset that contradicts itself. [Rules.Unused] does the rest.
func (r *Rules) Lint() error {
	var v validate.Report
	for _, drop := range slices.Sorted(maps.Keys(r.Braking)) {
		v.That(drop >= 1 && drop <= MaxSpeed, validate.Path("braking", drop), "has no effect: a drop in speed is 1 to %d", MaxSpeed)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Charts)) {
		for _, throw := range slices.Sorted(maps.Keys(r.Charts[name])) {
			line := r.Charts[name][throw]
			v.That(!line.Spin || line == Penalty{From: line.From, Spin: true}, validate.Path("charts", name, throw),
				"a spin adds no wear, and this line always spins: give it either spin, or tyres, brakes and spin_if_tyres")
		}
	}
	return v.Err()
}

// Unused lists the settings in which a valid ruleset differs from its base to no effect.
func (r *Rules) Unused(base *Rules) (unused []engine.FieldError) {
	note := func(isUnused bool, path, why string, args ...any) {
		if isUnused {
			unused = append(unused, engine.FieldError{Path: path, Cause: "has no effect: " + fmt.Sprintf(why, args...)})
		}
	}
	speed := r.Speed
	note(r.FirstTurn != base.FirstTurn && speed.MaxRise == 1, "first_turn", "with speed.max_rise at 1, the first move is at 1 either way")
	note(speed.MaxDrop != base.Speed.MaxDrop && min(speed.MaxDrop, base.Speed.MaxDrop) >= speed.Top, "speed.max_drop", "no drop is more than speed.top, %d", speed.Top)
	for _, drop := range slices.Sorted(maps.Keys(r.Braking)) {
		old, had := base.Braking[drop]
		changed, path := !had || old != r.Braking[drop], validate.Path("braking", drop)
		note(changed && drop > speed.MaxDrop, path, "speed.max_drop allows no drop over %d", speed.MaxDrop)
		// A line up to max_drop must be there, so only a change to one is the file's own doing.
		note(changed && had && drop <= speed.MaxDrop && drop > speed.Top, path, "no drop is more than speed.top, %d", speed.Top)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Charts)) {
		note(name != r.Penalties && !maps.Equal(r.Charts[name], base.Charts[name]), validate.Path("charts", name), "the chart in force is %s: add penalties: %s", r.Penalties, name)
	}
	chart := r.Charts[r.Penalties]
	for _, throw := range slices.Sorted(maps.Keys(chart)) {
		line, old, path := chart[throw], base.Charts[r.Penalties][throw], validate.Path("charts", r.Penalties, throw)
		double := map[string]string{"2": "double_1", "12": "double_6"}[throw]
		_, replaced := chart[double]
		note(replaced && line != old, path, "the only throw of %s is %s, which has a line of its own", throw, double)
		note(line.SpinIfTyres != old.SpinIfTyres && line.SpinIfTyres >= r.Gauges.Tyres && (old.SpinIfTyres == 0 || old.SpinIfTyres >= r.Gauges.Tyres),
			path+".spin_if_tyres", "at a tyre wear of %d, the end of the gauge, a car spins without a throw", r.Gauges.Tyres)
	}
	note(len(r.TacticsByCar) > 0 && r.TacticsDealt != base.TacticsDealt, "tactics_dealt", "tactics_by_car takes its place")
	hasCards := slices.ContainsFunc(r.TacticCards, func(c TacticCard) bool { return c.Copies > 0 })
	givesCard := func(c PitCard) bool { return c.ExtraTacticCard && c.Copies > 0 }
	note(hasCards && r.TacticsDealt == 0 && len(r.TacticsByCar) == 0 && !slices.ContainsFunc(r.PitCards, givesCard) && !slices.Equal(r.TacticCards, base.TacticCards),
		"tactic_cards", "tactics_dealt is 0, and no pit card gives one")
	for i, card := range r.PitCards {
		note(givesCard(card) && !hasCards && !slices.Contains(base.PitCards, card), validate.Path("pit_cards", i, "extra_tactic_card"), "there are no tactic cards")
	}
	return unused
}
