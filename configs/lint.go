package configs

import (
	"cmp"
	"errors"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/heat/heatfile"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
)

// A ruleset is one as its file has it, and as it is raced with each combination of modules and each race of a season.
type ruleset struct {
	source
	raced []engine.Document
}

// Lint refuses a setting in a user's file that contradicts itself, or can have no effect in
// any of the races. [Open] leaves that alone, so that the copies in a run folder or a study always open.
func (p *Programme) Lint() (err error) {
	for _, c := range p.circuits {
		err = cmp.Or(err, c.lint())
	}
	for _, r := range p.rulesets {
		err = cmp.Or(err, r.lint(), r.unused())
	}
	return cmp.Or(err, p.Season.lint())
}

func (s source) lint() error {
	doc, ok := s.Document.(interface{ Lint() error })
	if !ok || s.file == nil {
		return nil
	}
	if s.written != nil {
		doc = s.written
	}
	err := doc.Lint()
	if field := new(engine.FieldError); s.editor && errors.As(err, &field) {
		return s.file.Fault(heatfile.TheirKey(field.Path), errors.New(field.Cause))
	}
	return s.file.Locate(err)
}

// unused finds a setting that counts in none of the races. One that counts as
// the file stands passes, since a flag may switch a file's module off on purpose.
func (r ruleset) unused() error {
	var unused []engine.FieldError
	switch base := r.base.(type) {
	case *formula.Rules:
		unused = r.Document.(*formula.Rules).Unused(base)
	case *heat.Rules:
		unused = r.raced[0].(*heat.Rules).Unused(base)
		for _, doc := range slices.Concat(r.raced[1:], []engine.Document{r.Document}) {
			here := doc.(*heat.Rules).Unused(base)
			unused = slices.DeleteFunc(unused, func(e engine.FieldError) bool {
				return !slices.ContainsFunc(here, func(other engine.FieldError) bool { return other.Path == e.Path })
			})
		}
	}
	if len(unused) == 0 {
		return nil
	}
	return r.file.Locate(&unused[0])
}

func (s *Season) lint() error {
	if s == nil || s.file == nil {
		return nil
	}
	var v validate.Report
	for i := range s.Races {
		v.Within(validate.Path("races", i), s.Races[i].Lint())
	}
	return s.file.Locate(v.Err())
}
