package configs

import (
	"cmp"
	"errors"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
)

// A ruleset is one as its file has it, and where the catalog has it with each combination of modules and each race of a season.
type ruleset struct {
	source
	first, end int
}

// Lint refuses a setting in a user's file that contradicts itself, or can have no effect in
// any of the races. [Open] leaves that alone, so that the copies in a run folder or a study always open.
func (p *Programme) Lint() (err error) {
	for _, c := range p.circuits {
		err = cmp.Or(err, c.lint())
	}
	for _, r := range p.rulesets {
		err = cmp.Or(err, r.lint(), r.unused(p.Catalog))
	}
	return cmp.Or(err, p.season.lint())
}

func (s source) lint() error {
	doc, ok := cmp.Or(s.written, s.Document).(interface{ Lint() error })
	if !ok || s.file == nil {
		return nil
	}
	err := doc.Lint()
	if field := new(engine.FieldError); s.editor != nil && errors.As(err, &field) {
		return s.file.Fault(s.editor.Key(field.Path), errors.New(field.Cause))
	}
	return s.file.Locate(err)
}

func (r ruleset) unused(catalog engine.Catalog) error {
	if r.base == nil {
		return nil
	}
	if found := games.Of(catalog.Game()).Unused(r.base, r.Document, catalog.Rules()[r.first:r.end]); len(found) > 0 {
		return r.file.Locate(&found[0])
	}
	return nil
}
