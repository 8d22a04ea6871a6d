package tune

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/train/balance"
	"github.com/pitwall-rl/pitwall/train/internal/workdir"
)

// The files and folders of a search.
const (
	planFile    = "tune.json"
	resultsFile = "results.json"
	reportFile  = "report.html"
	stagesDir   = "stages"
	lockFile    = ".tune.lock"

	formatVersion = 1
	planFormat    = "pitwall-tune"
	maxFileBytes  = 64 << 20
)

// A plan is a request whose files lie in its first stage, the study of what was given.
type plan struct {
	Format  string  `json:"format"`
	Version int     `json:"version"`
	Request Request `json:"request"`
	// Source is the text of the user's circuit, and Preset the base of the rules.
	Source string `json:"source,omitempty"`
	Preset string `json:"preset"`
}

func stageDir(dir string, n int) string { return filepath.Join(dir, stagesDir, strconv.Itoa(n)) }

// IsPrepared reports whether a folder holds a search.
func IsPrepared(dir string) bool { return safefile.Exists(filepath.Join(dir, planFile)) }

func (r *Request) validate() error {
	const mostEdits, mostRounds, leastRaces, mostRaces = 12, 50, 100, 1_000_000
	var v validate.Report
	v.Range("edits", r.Edits, 0, mostEdits)
	v.Range("budget.races", r.Budget.Races, leastRaces, mostRaces)
	v.Range("budget.rounds", r.Budget.Rounds, 1, mostRounds)
	v.That(r.Races.Season == "", "season", "cannot be tuned: give one of its circuits")
	v.That(len(r.Races.Rules) <= 1 && len(r.Races.Cars) <= 1, "races", "a search has one ruleset and one number of cars")
	return input.Bad(v.Err())
}

// budget is that of a stage's study, which races only what the aims need.
func (r *Request) budget(aims []aim, st stage) balance.Budget {
	const leastRaces, timesForCards = 100, 3
	races, b := st.times*r.Budget.Races, balance.Budget{Races: leastRaces, TrainSteps: r.Budget.TrainSteps}
	for _, a := range aims {
		switch kind := a.kind(); {
		case slices.Contains(cardKinds, kind):
			b.CardRaces = timesForCards * races
		case slices.Contains(skillMeasures, kind):
			b.LadderRaces = races
		case kind == "mechanic":
			b.MechanicRaces = races
		default:
			b.Races = races
		}
	}
	if st.isFinal && drivername.Parse(r.Driver).Kind == drivername.Network {
		b.Trainings = r.Budget.Trainings
	}
	return b
}

var firstStage = stage{name: "measuring what was given", times: 8}

// check returns the plan of a request and its first study, or says what keeps it from running.
func (r *Request) check() (p *plan, first balance.Study, err error) {
	aims, err := parseAims(r.Aims)
	if err = cmp.Or(r.validate(), err); err != nil {
		return nil, first, err
	}
	races := r.Races
	if races.Game, err = drivername.ImpliedGame(races, r.Driver); err != nil {
		return nil, first, err
	}
	series, err := env.OpenLinted(races)
	if err != nil {
		return nil, first, err
	}
	if len(r.Races.Circuits) == 0 && len(r.MayChange) == 0 && len(series.Catalog().Circuits()) == 1 {
		r.MayChange = []string{"rules"} // the game's default circuit is not the user's to tune
	}
	first = balance.NewStudy()
	first.Name, first.Game, first.Driver, first.Baseline.Name = "Before tuning", races.Game, r.Driver, "as given"
	first.Seed, first.Budget = r.Seed, r.budget(aims, firstStage)
	first.SetBaseline(races)
	d := newDraft(series)
	if err := cmp.Or(d.chooseKnobs(r.MayChange, aims), r.checkEffects(d, first, aims)); err != nil {
		return nil, first, err
	}
	p = &plan{Format: planFormat, Version: formatVersion, Request: *r}
	if len(races.Circuits) == 1 && safefile.Exists(races.Circuits[0]) && games.EditedBy(races.Circuits[0]) == nil {
		if text, _ := safefile.Read(races.Circuits[0], maxFileBytes); utf8.Valid(text) { // without it, proposals are written afresh
			p.Source = string(text)
		}
	}
	p.Preset = cmp.Or(races.Rules...)
	if suggest.Index(p.Preset, configs.Presets(d.game.Game)) < 0 {
		p.Preset, err = configs.BaseOf(p.Preset)
	}
	return p, first, err
}

// checkEffects has the lab refuse the last stage's budget, and any figure that the user named and that these races never use.
func (r *Request) checkEffects(d *draft, study balance.Study, aims []aim) error {
	known := lists.Map(d.gamesKnobs(d.circuits[0], d.rules), func(k adapter.Knob) string { return k.Path })
	for _, k := range d.knobs {
		values := lists.Keep([]int{k.Now + 1, k.Now - 1}, func(value int) bool { return !slices.Contains(known, k.Path) && d.isValid(edit{k.Path: value}) })
		if len(values) > 0 {
			study.Variants = append(study.Variants, balance.Variant{Set: map[string]string{k.Path: strconv.Itoa(values[0])}})
		}
	}
	study.Budget = r.budget(aims, stage{times: 1, isFinal: true})
	_, err := study.Check()
	return err
}

func lock(dir string) (unlock func() error, err error) { return workdir.Lock(dir, lockFile, "search") }

// Prepare lays a search out in a folder, with a copy of each file that it names. If the folder holds the same search
// already, what is done of it stays. Anything else there is an error, unless force replaces it.
func Prepare(ctx context.Context, r Request, dir string, force bool) (err error) {
	p, first, err := r.check()
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return input.Errorf("%s cannot hold a search: %w", dir, err)
	}
	isOurs := IsPrepared(dir) || safefile.Exists(filepath.Join(dir, lockFile))
	if !force && IsPrepared(dir) {
		old, err := readPlan(dir)
		if err != nil {
			return err
		}
		if !bytes.Equal(jsonOf(old), jsonOf(p)) || balance.PrepareContext(ctx, first, stageDir(dir, 0), false) != nil {
			return cmp.Or(ctx.Err(), input.Errorf("%s holds another search: replace it with --force, or pick another folder", dir))
		}
		return nil
	}
	if !force && !isOurs && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }) {
		return input.Errorf("%s is not empty, and holds no search: use it anyway with --force, or pick another folder", dir)
	}
	if err := r.spareInputs(dir, entries); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return input.Errorf("%s cannot hold a search: %w", dir, err)
	}
	unlock, err := lock(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	for _, e := range entries {
		if isOurs && isOutput(e.Name()) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, e.Name())))
		}
	}
	if err == nil {
		err = balance.PrepareContext(ctx, first, stageDir(dir, 0), false)
	}
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(dir, planFile), jsonOf(p))
}

var proposalName = regexp.MustCompile(`^(proposal|nearest)-\d+(-rules)?\.yaml$`)

func isOutput(name string) bool {
	return slices.Contains([]string{planFile, resultsFile, reportFile, stagesDir}, name) || proposalName.MatchString(name)
}

// spareInputs refuses a folder in which the search would replace a file that it reads, such as an earlier proposal.
func (r *Request) spareInputs(dir string, entries []fs.DirEntry) error {
	for _, path := range slices.Concat(r.Races.Circuits, r.Races.Rules, []string{drivername.Parse(r.Driver).Path()}) {
		for _, entry := range entries {
			if path != "" && isOutput(entry.Name()) && workdir.LiesIn(path, filepath.Join(dir, entry.Name())) {
				return input.Errorf("the search reads %s, which it would replace in %s: pick another folder", path, dir)
			}
		}
	}
	return nil
}

func jsonOf(value any) []byte {
	text, _ := json.MarshalIndent(value, "", " ") // plain data, with no NaN
	return append(text, '\n')
}

func readJSON(path string, into any) error { return workdir.ReadJSON(path, maxFileBytes, into) }

func readPlan(dir string) (*plan, error) {
	p, path := new(plan), filepath.Join(dir, planFile)
	if err := readJSON(path, p); err != nil {
		return nil, err
	}
	if p.Format != planFormat || p.Version != formatVersion {
		return nil, input.Errorf("%s is a %q of version %d, and this release reads a %q of version %d", path, p.Format, p.Version, planFormat, formatVersion)
	}
	if err := p.Request.validate(); err != nil {
		return nil, input.Errorf("%s is damaged: %w", path, err)
	}
	return p, nil
}
