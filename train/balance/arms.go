package balance

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/paths"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/yamlfile/figures"
)

// mostParts is the most changes that a variant is split into.
const mostParts = 8

// baselines returns the study's baseline, or one for each of its circuits.
func (s *Study) baselines() (all []Variant) {
	base := s.Baseline.over(Variant{Seed: s.Seed})
	if !s.EachCircuit {
		base.Name = cmp.Or(base.Name, "baseline")
		return []Variant{base}
	}
	for _, circuit := range base.Circuits {
		one := base
		one.Name, one.Circuits = paths.Stem(circuit), []string{circuit}
		all = append(all, one)
	}
	return all
}

// addArms lays out each baseline, and then its variants. idle is the first of those that can have no effect on any baseline.
func (p *plan) addArms(ctx context.Context, s *Study) (all []*design, idle, err error) {
	whyIdle := make([]error, len(s.Variants))
	for n, base := range s.baselines() {
		against := len(p.Arms)
		baseline, err := p.add(ctx, s, base, "baseline", false)
		if err != nil {
			return nil, nil, err
		}
		all = append(all, baseline)
		for i, entry := range s.Variants {
			if n > 0 && len(entry.Circuits) > 0 { // it would be the same again
				continue
			}
			entry.against += against
			designs, err := p.addVariant(ctx, s, entry, base, baseline, validate.Path("variants", i))
			if err != nil {
				return nil, nil, err
			}
			if all = append(all, designs...); i >= s.planned && (n == 0 || whyIdle[i] != nil) {
				if whyIdle[i] = s.checkEffect(&entry, baseline, designs); whyIdle[i] != nil {
					whyIdle[i] = s.blame(validate.Path("variants", i), whyIdle[i])
				}
			}
		}
	}
	if len(p.Arms) > mostVariants+1 {
		return nil, nil, input.Errorf("split by change, the study comes to %d variants, and the most is %d: use --no-split or --pool, or make several studies", len(p.Arms)-1, mostVariants)
	}
	return all, cmp.Or(whyIdle...), nil
}

func (p *plan) addVariant(ctx context.Context, s *Study, entry, base Variant, baseline *design, key string) (designs []*design, err error) {
	for _, v := range entry.swept() {
		if v.Name = v.label(); s.EachCircuit && len(v.Circuits) == 0 {
			v.Name += " on " + base.Name
		}
		v = v.over(base)
		d, err := p.add(ctx, s, v, key, len(entry.Sweep) > 0)
		if err == nil && v.Split {
			err = p.addParts(s, v, d, baseline)
		}
		if err != nil {
			return nil, err
		}
		designs = append(designs, d)
	}
	return designs, nil
}

// addParts follows the arm just added with one for each of its changes that can be raced alone, and can matter then.
func (p *plan) addParts(s *Study, v Variant, whole, baseline *design) error {
	v.partOf = p.Arms[len(p.Arms)-1].Name
	changes := lists.Keep(figures.Changes(baseline.rules, whole.rules), func(c Change) bool { return s.whyIdle(c.Path, []*design{baseline, whole}) == "" })
	groups := groupChanges(changes)
	if len(groups) < 2 {
		return nil
	}
	for _, group := range groups {
		part := *baseline
		part.rules = part.game.NewRules()
		if err := figures.Apply(baseline.rules, part.rules, group); err != nil {
			return err
		}
		series, err := part.open()
		if err != nil || s.whyIdle(group[0].Path, []*design{&part}) != "" { // it needs another of the changes
			continue
		}
		v.Name = v.partOf + ": only " + someOf(lists.Map(group, func(c Change) string { return c.Path }), 2)
		if err := p.addDesign(v, &part, series); err != nil {
			return err
		}
	}
	return nil
}

// groupChanges takes the lines of one table, or the figures of one card, for one change. If that leaves
// too many, it takes all under one key together, and then puts the last ones in one group.
func groupChanges(changes []Change) (groups [][]Change) {
	for _, depth := range []int{3, 1} {
		groups = nil
		last := ""
		for _, c := range changes {
			keys := strings.Split(c.Path, ".")
			if _, err := strconv.Atoi(keys[len(keys)-1]); err == nil {
				keys = keys[:len(keys)-1]
			}
			if i := slices.IndexFunc(keys, func(key string) bool { return key != "" && key[0] >= '0' && key[0] <= '9' }); i >= 0 {
				keys = keys[:i+1]
			}
			if name := strings.Join(keys[:min(depth, len(keys))], "."); name != last {
				groups, last = append(groups, nil), name
			}
			groups[len(groups)-1] = append(groups[len(groups)-1], c)
		}
		if len(groups) <= mostParts {
			return groups
		}
	}
	return append(groups[:mostParts-1], slices.Concat(groups[mostParts-1:]...))
}
