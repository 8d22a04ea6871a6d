package balance

import (
	"bytes"
	"context"
	"encoding/json"
	"reflect"
	"slices"

	"gopkg.in/yaml.v3"
)

// wasLaidOutFor reports whether a stored plan is what the first release made of a study. That release kept no
// sums, pooled all circuits, split no ruleset, and knew fewer keys than a copy has today.
func (p *plan) wasLaidOutFor(ctx context.Context, study Study, dir string) bool {
	if p.Sums != nil {
		return false
	}
	study.EachCircuit, study.Variants = false, slices.Clone(study.Variants)
	for i := range study.Variants {
		study.Variants[i].Split = false
	}
	now, err := study.plan(ctx)
	if err != nil || len(now.files) != len(p.files) {
		return false
	}
	for name, old := range p.files {
		if !bytes.Equal(old, now.files[name]) && !statesNoMore(old, now.files[name]) {
			return false
		}
	}
	now.locate(dir)
	outline := func(p *plan) string {
		text, _ := json.Marshal([]any{p.Game, p.Name, p.Drivers, p.Labels, p.Budget, p.Arms}) // plain data
		return string(text)
	}
	return outline(now) == outline(p)
}

// statesNoMore reports whether all that one YAML file states is the same in another.
func statesNoMore(old, now []byte) bool {
	var a, b any
	return yaml.Unmarshal(old, &a) == nil && yaml.Unmarshal(now, &b) == nil && isPartOf(a, b)
}

func isPartOf(part, whole any) bool {
	switch part := part.(type) {
	case map[string]any:
		other, ok := whole.(map[string]any)
		for key := range part {
			ok = ok && isPartOf(part[key], other[key])
		}
		return ok
	case []any:
		other, ok := whole.([]any)
		return ok && slices.EqualFunc(part, other, isPartOf)
	}
	return reflect.DeepEqual(part, whole)
}
