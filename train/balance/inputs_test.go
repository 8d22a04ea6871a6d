package balance

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// contents has the checksum of each file under a folder.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	sums := map[string]string{}
	want.NoError(t, filepath.WalkDir(dir, func(path string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			sums[path] = checksum(want.Must(os.ReadFile(path)))
		}
		return err
	}))
	return sums
}

func TestForceRemovesNothingThatTheStudyReadsOrBeforeItIsChecked(t *testing.T) {
	dir := stored(t, "study-v1-finished")
	in := func(name string) string { return filepath.Join(dir, name) }
	want.NoError(t, os.WriteFile(in("parts/mine.yaml"), []byte("budget: {trainings: 0}"), 0o644))
	link := filepath.Join(t.TempDir(), "link.safetensors")
	changes := map[string]func(*Study){
		"0-1.safetensors": func(s *Study) { s.Driver = in("parts/0-1.safetensors") },
		"0-2.safetensors": func(s *Study) { s.Ladder = []string{"search:" + in("parts/0-2.safetensors") + "@8"} },
		"1-rules-1.yaml": func(s *Study) {
			s.Baseline.Rules, s.Variants = in("inputs/1-rules-1.yaml"), []Variant{{Rules: "summary"}}
		},
		"0-circuit-1.yaml": func(s *Study) {
			s.Baseline = Variant{Circuits: []string{in("inputs/0-circuit-1.yaml")}, Set: map[string]string{"circuit.heat": "4"}}
		},
		"mine.yaml":    func(s *Study) { *s = want.Must(Load(in("parts/mine.yaml"), "")) },
		"study.json":   func(s *Study) { *s = want.Must(Load(dir, "")); s.Seed++ },
		"nowhere.yaml": func(s *Study) { s.Variants = []Variant{{Rules: "nowhere.yaml"}} },
	}
	if os.Symlink(in("parts/0-3.safetensors"), link) == nil {
		changes["link.safetensors"] = func(s *Study) { s.Driver = link }
	}
	before := contents(t, dir)
	for name, change := range changes {
		s := NewStudy()
		change(&s)
		for _, force := range []bool{false, true} {
			err := Prepare(s, dir, force)
			want.Error(t, err, name)
			want.Equal(t, name+": it is bad input, and advises --force", []bool{input.IsBad(err), err != nil && strings.Contains(err.Error(), "--force")}, []bool{true, false})
		}
		want.Equal(t, name+": the folder", contents(t, dir), before)
	}

	want.NoError(t, os.Rename(in("parts/mine.yaml"), in("mine.yaml")))
	want.NoError(t, Prepare(want.Must(Load(in("mine.yaml"), "")), dir, true))
	want.Equal(t, "a study's file beside its results", contents(t, dir)[in("mine.yaml")], before[in("parts/mine.yaml")])
}

func TestAnEditedCopyIsRefused(t *testing.T) {
	fresh := func(t *testing.T) string {
		t.Helper()
		dir := filepath.Join(t.TempDir(), "out")
		want.NoError(t, Prepare(want.Must(Load("testdata/study-v1-source/study.yaml", "")), dir, false))
		return dir
	}
	for name, edit := range map[string][2]string{
		"inputs/1-rules-1.yaml":       {"slipstream: 2", "slipstream: 3"},
		"inputs/0-circuit-1.yaml":     {"heat: 6", "heat: 5"},
		"inputs/driver-0.safetensors": {"heat-v1", "heat-v5"},
		planFile:                      {`"races": 240`, `"races": 480`},
	} {
		for dir, named := range map[string]string{fresh(t): filepath.Base(name), stored(t, "study-v1-finished"): "inputs"} {
			path := filepath.Join(dir, name)
			want.NoError(t, os.WriteFile(path, []byte(strings.Replace(string(want.Must(os.ReadFile(path))), edit[0], edit[1], 1)), 0o644))
			_, err := Run(t.Context(), dir, Options{})
			want.Error(t, err, named, "has changed")
			want.BadInput(t, name+" is bad input", err)
			want.Error(t, Prepare(want.Must(Load("testdata/study-v1-source/study.yaml", "")), dir, false), "has changed")
		}
	}
}

func TestAFolderRepeatsItsStudy(t *testing.T) {
	old, dir := stored(t, "study-v1-finished"), t.TempDir()
	want.NoError(t, Prepare(want.Must(Load(old, "")), dir, false))
	was, is := want.Must(readPlan(old)), want.Must(readPlan(dir))
	want.Equal(t, "its name, drivers and budget", []any{is.Name, is.Labels, is.Budget}, []any{was.Name, was.Labels, was.Budget})
	for name, data := range is.files {
		if !bytes.Equal(was.files[name], data) && !statesNoMore(was.files[name], data) {
			t.Errorf("%s was\n%s\nand is\n%s", name, was.files[name], data)
		}
	}
	want.Equal(t, "its files", len(is.Sums), 5)
}

func TestAStopDuringTheChecksLeavesTheFolderAlone(t *testing.T) {
	dir := stored(t, "study-v1")
	before := contents(t, dir)
	ctx, stop := context.WithCancel(t.Context())
	stop()
	want.Is(t, "it was stopped", PrepareContext(ctx, NewStudy(), dir, true), context.Canceled)
	want.Equal(t, "the folder", contents(t, dir), before)
}
