package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/train/balance"
)

// A finisher does what is left of a prepared study, with a report or without.
type finisher func(dir, stage string, report bool) (*balance.Results, error)

// A session goes through the stages of a search in order. It reads those that are done, and so goes on after a stop.
type session struct {
	*plan
	dir    string
	finish finisher
	aims   []aim
	given  balance.Study // the first stage, whose copies all the others read
	writer writer
	stages int    // so far
	report string // of the latest stage that has one
}

func advance(ctx context.Context, dir string, finish finisher) (results *Results, err error) {
	s := &session{dir: dir, finish: finish}
	if s.plan, err = readPlan(dir); err != nil {
		return nil, err
	}
	unlock, err := lock(dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	if err := s.open(); err != nil {
		return nil, err
	}
	if results, err = s.search(ctx); err != nil {
		return nil, err
	}
	results.Format, results.Version, results.Report = "pitwall-tune-results", formatVersion, filepath.Join(dir, reportFile)
	page, err := safefile.Read(s.report, maxFileBytes)
	if err != nil {
		return nil, err
	}
	return results, cmp.Or(safefile.Write(results.Report, page), safefile.Write(filepath.Join(dir, resultsFile), jsonOf(results)))
}

func (s *session) open() (err error) {
	if s.aims, err = parseAims(s.Request.Aims); err != nil {
		return err
	}
	if s.given, err = balance.Load(stageDir(s.dir, 0), ""); err != nil {
		return err
	}
	base := s.given.Baseline
	series, err := env.Open(env.Spec{Game: s.given.Game, Circuits: base.Circuits, Rules: []string{base.Rules}, Laps: base.Laps})
	if err != nil {
		return err
	}
	s.writer = writer{newDraft(series), []byte(s.Source), s.Preset}
	return s.writer.chooseKnobs(s.Request.MayChange, s.aims)
}

func (s *session) search(ctx context.Context) (*Results, error) {
	first, err := s.results(firstStage.name, true)
	if err != nil {
		return nil, err
	}
	given, search := &first[0], &search{draft: s.writer.draft}
	if search.goals, err = goalsOf(s.aims, given, s.given.Baseline.Cars, search.game.Study.EvenGrid); err != nil {
		return nil, err
	}
	results := &Results{Outcome: NotMet, Before: figuresOf(search.goals, given), Proposals: []Proposal{}}
	missed := lists.Keep(search.goals, func(g goal) bool { return g.isMissed })
	switch {
	case given.Withheld != "":
		results.Outcome, results.Summary = Withheld, given.Withheld+" Train a driver on these races with pitwall train, and name it with --driver."
		return results, nil
	case len(missed) == 0:
		return s.alreadyMet(results), nil
	}
	search.note(edit{}, given)
	search.keepUseful(search.isAtRisk)
	const usualEdits = 3
	search.mostEdits = cmp.Or(s.Request.Edits, max(usualEdits, len(lists.Keep(missed, func(g goal) bool { return slices.Contains(cardKinds, aim{name: g.id}.kind()) }))))
	if len(search.knobs) == 0 {
		results.Summary = "It misses the aims, but nothing that may change bears on them, or has another valid value: allow more with --change."
		return results, nil
	}
	edits, outcomes, err := search.run(s.Request.Budget.Rounds, s.Request.Seed, func(st stage, edits []edit) ([]edit, []balance.Outcome, error) { return s.race(ctx, st, edits) })
	if err != nil {
		return nil, err
	}
	return results, s.propose(results, search, edits, outcomes)
}

func (s *session) alreadyMet(r *Results) *Results {
	r.Outcome, r.Summary = AlreadyMet, "It already meets the aims, so there is nothing to propose."
	if len(s.Request.Aims) == 0 {
		r.Summary = "It is already within the range of the official circuits, so there is nothing to propose."
	}
	for i := range r.Before {
		r.Before[i].Met = true // also where only luck puts it over the end of the official range
	}
	return r
}

// propose writes the files of the edits that met the aims, or else of those that came nearest.
func (s *session) propose(r *Results, search *search, edits []edit, outcomes []balance.Outcome) error {
	if len(outcomes) > 0 && search.isMetBy(&outcomes[0]) { // the first look missed an aim only by chance
		r.Before = figuresOf(search.goals, &outcomes[0])
		s.alreadyMet(r)
		return nil
	}
	var met, others []int
	for i := 1; i < len(edits); i++ {
		if search.isMetBy(&outcomes[i]) {
			met = append(met, i)
		} else {
			others = append(others, i)
		}
	}
	slices.SortStableFunc(met, func(a, b int) int { return cmp.Compare(search.size(edits[a]), search.size(edits[b])) })
	shortfall := func(i int) (sum float64) {
		for _, f := range figuresOf(search.goals, &outcomes[i]) {
			sum += f.shortfall()
		}
		return sum
	}
	slices.SortStableFunc(others, func(a, b int) int { return cmp.Compare(shortfall(a), shortfall(b)) })
	into, stem := &r.Nearest, "nearest"
	r.Summary = fmt.Sprintf("None of the %d edits that were tried met every aim. Allow more with --edits, --change or --rounds, or widen the aims.", len(search.trials)-1)
	if len(met) > 0 {
		into, stem, r.Outcome = &r.Proposals, "proposal", Met
		r.Summary = fmt.Sprintf("Of the %d edits that were tried, %d met every aim on fresh seeds.", len(search.trials)-1, len(met))
	}
	for n, i := range lists.Or(met, others...) {
		path := filepath.Join(s.dir, fmt.Sprint(stem, "-", n+1))
		circuit, rules, err := s.writer.write(edits[i], path+".yaml", path+"-rules.yaml")
		if err != nil {
			return err
		}
		r.Before = figuresOf(search.goals, &outcomes[0])
		*into = append(*into, Proposal{cmp.Or(circuit, rules), circuit, rules, search.changes(edits[i]), figuresOf(search.goals, &outcomes[i])})
	}
	return nil
}

// results finishes the next stage, which is prepared.
func (s *session) results(name string, report bool) ([]balance.Outcome, error) {
	dir, found := stageDir(s.dir, s.stages), new(balance.Results)
	if s.stages++; report {
		s.report = filepath.Join(dir, reportFile)
	}
	if readJSON(filepath.Join(dir, resultsFile), found) == nil { // a study writes it last
		return found.Variants, nil
	}
	found, err := s.finish(dir, name, report)
	if err != nil {
		return nil, err
	}
	return found.Variants, nil
}

// race does the next stage. If that was laid out before a stop, it keeps the edits that it had then.
func (s *session) race(ctx context.Context, st stage, edits []edit) ([]edit, []balance.Outcome, error) {
	dir := stageDir(s.dir, s.stages)
	list := filepath.Join(dir+"-edits", "edits.json")
	var err error
	if balance.IsPrepared(dir) {
		edits = nil
		err = readJSON(list, &edits)
	} else {
		err = s.layOut(ctx, st, edits, dir, list)
	}
	if err != nil {
		return nil, nil, err
	}
	outcomes, err := s.results(st.name, st.isFinal)
	if err == nil && len(outcomes) != len(edits) {
		err = input.Errorf("%s is damaged: it has %d edits, but its study has %d", list, len(edits), len(outcomes))
	}
	return edits, outcomes, err
}

// layOut makes a study with a variant for each edit. The first is its baseline, which spares the races of one that nothing needs.
func (s *session) layOut(ctx context.Context, st stage, edits []edit, dir, list string) error {
	study := s.given
	study.Name, study.Seed, study.Budget = "Before and after tuning", engine.Derive(s.Request.Seed, "stage", uint64(s.stages)), s.Request.budget(s.aims, st)
	if !st.isFinal && study.Budget.LadderRaces == 0 {
		study.Ladder = []string{study.Driver} // which spares each edit a check against a script
	}
	var variants []balance.Variant
	for i, e := range edits {
		v, folder := s.given.Baseline, filepath.Join(filepath.Dir(list), strconv.Itoa(i))
		// A circuit without an id goes by its file's name, and is compared corner by corner only under its old one.
		circuit, rules, err := s.writer.write(e, filepath.Join(folder, "circuit", fileName(s.writer.circuits[0].Label())), filepath.Join(folder, "rules.yaml"))
		if err != nil {
			return err
		}
		v.Name = cmp.Or(strings.Join(lists.Map(s.writer.changes(e), balance.Change.String), ", "), v.Name)
		v.Circuits, v.Rules = lists.Or(lists.NonZero(circuit), v.Circuits...), cmp.Or(rules, v.Rules)
		variants = append(variants, v)
	}
	study.Baseline, study.Variants = variants[0], variants[1:]
	if err := safefile.Write(list, jsonOf(edits)); err != nil {
		return err
	}
	return balance.PrepareContext(ctx, study, dir, false)
}

var unsafeInName = regexp.MustCompile(`[^\pL\pN _-]`)

func fileName(label string) string {
	const longest = 40
	name := []rune(unsafeInName.ReplaceAllString(label, "_"))
	return cmp.Or(string(name[:min(len(name), longest)]), "circuit") + ".yaml"
}
