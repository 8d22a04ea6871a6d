package balance

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/train/internal/workdir"
)

func checksum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// digest covers a plan's JSON, up to its digest, and its files. It works on the text, so that a stored plan
// keeps its digest when the types gain a field.
func digest(planJSON []byte, files map[string][]byte) (string, error) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, planJSON); err != nil {
		return "", err
	}
	head, _, _ := bytes.Cut(compact.Bytes(), []byte(`,"digest":`))
	tail, err := json.Marshal(files)
	return checksum(fmt.Appendf(nil, `[%s,"digest":""},%s]`, head, tail)), err
}

// copies names the files of a plan as it is stored.
func (p *plan) copies() (names []string) {
	for _, a := range p.Arms {
		names = slices.Concat(names, a.Spec.Rules, a.Spec.Circuits)
	}
	for _, driver := range p.Drivers {
		names = append(names, lists.NonZero(drivername.Parse(driver).Path())...)
	}
	return lists.Keep(names, func(name string) bool { return strings.HasPrefix(name, inputsDir+"/") })
}

// An editError says that a study's folder is not as it was laid out.
type editError struct{ what string }

func (e *editError) Error() string {
	return e.what + " has changed since the study began, and its results would mix two studies: undo that, or give the edited file to a study in another folder"
}

// verify makes sure that a stored plan and its copies are those that its parts were raced with.
func (p *plan) verify(dir string) error {
	files := map[string][]byte{}
	for _, name := range p.copies() {
		path := filepath.Join(dir, name)
		data, err := safefile.Read(path, maxFileBytes)
		if err != nil {
			return err
		}
		if files[name] = data; p.Sums != nil && p.Sums[name] != checksum(data) {
			return input.Bad(&editError{path})
		}
	}
	p.files = files
	what := filepath.Join(dir, planFile)
	text, err := safefile.Read(what, maxFileBytes)
	if err != nil {
		return err
	}
	if now, err := digest(text, files); err != nil || now == p.Digest {
		return err
	}
	if p.Sums == nil {
		what += " or a file in " + filepath.Join(dir, inputsDir)
	}
	return input.Bad(&editError{what})
}

// inputs lists the names that a study reads, among which are its files.
func (s *Study) inputs() []string {
	names := lists.NonZero(s.path)
	for _, v := range append([]Variant{s.Baseline}, s.Variants...) {
		names = slices.Concat(names, lists.NonZero(v.Rules), v.Circuits)
	}
	for _, driver := range append([]string{s.Driver}, s.Ladder...) {
		names = append(names, lists.NonZero(drivername.Parse(driver).Path())...)
	}
	return names
}

// spareInputs refuses a folder in which laying the plan out would remove or change a file that the study reads.
func (p *plan) spareInputs(s *Study, dir string) error {
	replaced := slices.Concat(outputs, slices.Sorted(maps.Keys(p.files)))
	for _, path := range s.inputs() {
		for _, name := range replaced {
			if !workdir.LiesIn(path, filepath.Join(dir, name)) {
				continue
			}
			if old, err := safefile.Read(path, maxFileBytes); err != nil || p.files[name] == nil || !bytes.Equal(old, p.files[name]) {
				return input.Errorf("the study reads %s, which it would replace in %s: pick another folder, or move that file out", path, dir)
			}
		}
	}
	return nil
}

// loadFolder returns the study in a folder, with that folder's copies for its files.
func loadFolder(dir, game string) (Study, error) {
	p, err := readPlan(dir)
	if err != nil {
		return Study{}, err
	}
	if game != "" && suggest.Fold(game) != p.Game {
		return Study{}, input.Errorf("the study in %s is for %q, but the game is %s", dir, p.Game, game)
	}
	s := Study{
		Game: p.Game, Name: p.Name, Driver: p.Drivers[0], Ladder: p.Drivers[1:], Budget: p.Budget, Seed: p.Arms[0].Seed,
		path: filepath.Join(dir, planFile), planned: len(p.Arms) - 1, labels: map[string]string{},
	}
	for i, driver := range p.Drivers {
		s.labels[driver] = p.Labels[i]
	}
	contents := func(circuit string) string {
		data, _ := safefile.Read(circuit, maxFileBytes) // one that ships has only its name
		return cmp.Or(string(data), circuit)
	}
	base := p.Arms[0].Spec
	s.Baseline = Variant{Name: p.Arms[0].Name, Rules: base.Rules[0], Circuits: base.Circuits, Cars: base.Cars[0], Laps: base.Laps}
	for _, a := range p.Arms[1:] {
		// What it shares with the baseline stays the baseline's, so that a change to that holds for both.
		v := Variant{Name: a.Name, Rules: a.Spec.Rules[0], Cars: unless(a.Spec.Cars[0], base.Cars[0]), Laps: unless(a.Spec.Laps, base.Laps), Seed: unless(a.Seed, s.Seed)}
		v.against, v.partOf = a.Against, a.PartOf
		if !slices.Equal(lists.Map(a.Spec.Circuits, contents), lists.Map(base.Circuits, contents)) {
			v.Circuits = a.Spec.Circuits
		}
		s.Variants = append(s.Variants, v)
	}
	return s, nil
}

// unless returns a value, or zero if it is the usual one.
func unless[T comparable](value, usual T) (kept T) {
	if value != usual {
		kept = value
	}
	return kept
}
