package balance

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// stored copies a folder as the first release wrote it. study-v1 has no training, and lacks one part. study-v1-finished
// and study-v1-stopped both come of study-v1-source; the second got a Ctrl-C during its fourth training.
func stored(t *testing.T, name string) (dir string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "out")
	want.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))))
	return dir
}

// values has those of the measures that the first release had too.
func values(v Outcome) []any {
	return lists.Map(lists.Keep(v.Measures, func(m Measure) bool { return m.ID != "choices" }), func(m Measure) any { return []any{m.ID, float32(m.Value)} })
}

func storedResults(t *testing.T) (r Results) {
	t.Helper()
	want.NoError(t, readJSON("testdata/study-v1-finished/results.json", &r))
	return r
}

func TestAStoredStudyWithoutTrainingGoesOn(t *testing.T) {
	dir := stored(t, "study-v1")
	want.Equal(t, "the parts left", want.Must(Pending(dir)), []string{"1-6"})
	v := want.Must(Run(t.Context(), dir, Options{})).Variants[1]
	want.Equal(t, "the variant differs", v.Differs, true)
	says(t, v, "an earlier release")
}

func TestAFinishedStoredStudyReportsTheSameFigures(t *testing.T) {
	dir := stored(t, "study-v1-finished")
	want.Equal(t, "the parts left", want.Must(Pending(dir)), []string{})
	r := want.Must(Run(t.Context(), dir, Options{}))
	want.Equal(t, "the figures", lists.Map(r.Variants, values), lists.Map(storedResults(t).Variants, values))
}

func TestAStudyStoppedInTrainingGoesOnWithTheSameCommand(t *testing.T) {
	dir, finished := stored(t, "study-v1-stopped"), storedResults(t)
	t.Chdir("testdata/study-v1-source")
	study := want.Must(Load("study.yaml", ""))
	other := study
	other.Baseline.Set = map[string]string{"boost_cost": "2"}
	want.Error(t, Prepare(other, dir, false), "holds another study")
	study.Variants[0].Split = true // as the command line has it today
	want.NoError(t, Prepare(study, dir, false))
	want.Equal(t, "the parts left", want.Must(Pending(dir)), []string{"1-1", "1-2", "1-3"})
	r := want.Must(Run(t.Context(), dir, Options{}))
	want.Equal(t, "the baseline's figures", values(r.Variants[0]), values(finished.Variants[0]))
	want.Equal(t, "the variant's measures that are compared", len(lists.Keep(r.Variants[1].Measures, func(m Measure) bool { return m.Baseline != nil })), len(r.Variants[0].Measures))
	want.Equal(t, "the parts left at the end", want.Must(Pending(dir)), []string{})
}
