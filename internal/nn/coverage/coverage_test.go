package coverage

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func file(t *testing.T, text string) []string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "mine.yaml")
	want.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return []string{path}
}

func TestWhatLiesOutsideARecord(t *testing.T) {
	open := func(spec env.Spec) *env.Series { return want.Must(env.Open(spec)) }
	boost := func(cost string) []string { return file(t, "game: heat\nboost_cost: "+cost) }
	renamed := strings.NewReplacer("id: usa", "id: mine", "name: USA", "name: Mine").Replace(string(want.Must(os.ReadFile("../../../configs/heat/circuits/usa.yaml"))))

	home := want.Must(Of(open(env.Spec{})))
	wide := want.Must(Of(open(env.Spec{Circuits: []string{"random:1-40"}, Rules: boost("3"), Cars: []int{2}})))
	both := want.Must(home.With(wide, open(env.Spec{}).Catalog().Game()))
	for name, c := range map[string]struct {
		record *Record
		races  env.Spec
		gaps   []string
	}{
		"a circuit under another name": {home, env.Spec{Circuits: file(t, renamed)}, nil},
		"fewer cars and a house rule":  {home, env.Spec{Cars: []int{4}, Rules: boost("2")}, []string{"cars 4, where it met 6", "boost_cost 2, where it met 1"}},
		"between two runs":             {both, env.Spec{Circuits: []string{"random:7"}, Cars: []int{4}, Rules: boost("2")}, nil},
		"the published rules, unmet":   {wide, env.Spec{Circuits: []string{"random:7"}, Cars: []int{2}}, []string{"boost_cost 1, where it met 3"}},
	} {
		want.Equal(t, name, want.Must(c.record.Outside(open(c.races))), c.gaps)
	}
	gaps := want.Must(home.Outside(open(env.Spec{Circuits: file(t, strings.Replace(renamed, "limit: 7", "limit: 12", 1))})))
	want.Equal(t, "a faster corner", gaps, []string{"a new circuit, where it met only france, great-britain, italy, usa", "corner limits 2 to 12, where it met 2 to 10"})
}

func TestAKeyThatIsLeftOutIsPutInWords(t *testing.T) {
	plain := want.Must(env.Open(env.Spec{}))
	changed := want.Must(env.Open(env.Spec{Rules: file(t, "game: heat\naggressive_legends: true"), Expansions: []string{"heavy-rain"}}))
	want.Equal(t, "gaps", want.Must(want.Must(Of(plain)).Outside(changed)),
		[]string{"aggressive_legends true, where it met false", "modules.expansions.0 heavy-rain, where it met unset"})
	want.Equal(t, "a switch", want.Must(Of(plain, changed)).Describe()["rules.aggressive_legends"], "false or true")
}
