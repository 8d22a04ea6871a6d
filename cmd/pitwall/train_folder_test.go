package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// digestsIn describes every file of a folder.
func digestsIn(dir string) map[string]string {
	digests := map[string]string{}
	for _, e := range want.Must(os.ReadDir(dir)) {
		digests[e.Name()] = fmt.Sprintf("%.4x", sha256.Sum256(want.Must(os.ReadFile(filepath.Join(dir, e.Name())))))
	}
	return digests
}

func rewrite(t *testing.T, path, old, replacement string) {
	t.Helper()
	before := string(want.Must(os.ReadFile(path)))
	if !strings.Contains(before, old) {
		t.Fatalf("%s has no %q: %s", path, old, before)
	}
	write(t, path, strings.Replace(before, old, replacement, 1))
}

func TestForceNeverTakesAnInput(t *testing.T) {
	inScratch(t)
	write(t, "ring.yaml", ringCircuit)
	write(t, "cup.yaml", "races: [{circuit: usa}, {circuit: ring.yaml}, {circuit: mine/circuit-2.yaml}]\n")
	write(t, "other.yaml", strings.Replace(ringCircuit, "30", "40", 1))
	text(t, "train --config quick.yaml --out mine --circuit ring.yaml --circuit other.yaml")
	before := digestsIn("mine")
	cases := []string{
		"--from mine", "--from mine/best.safetensors", "--against mine", "--against search:./mine/../mine@2",
		"--set score.against=mine", "--set score.final_against=mine/best.safetensors",
		"--config mine/config.yaml --seed 2", "--circuit mine/circuit-2.yaml --circuit ring.yaml", "--season cup.yaml",
	}
	if os.Symlink("mine", "link") == nil && os.Symlink("mine/latest.safetensors", "link.safetensors") == nil {
		cases = append(cases, "--from link", "--from link.safetensors", "--from mine --out link")
	}
	for _, flags := range cases {
		for _, force := range []string{"", " --force"} {
			o := pitwall(t.Context(), strings.Fields("train --config quick.yaml --out mine "+flags+force)...)
			if o.status != badInput || !strings.Contains(o.stderr, "is an input of this run") || strings.Contains(o.stderr, "--force") {
				t.Errorf("%s%s: %+v", flags, force, o)
			}
		}
	}
	for _, flags := range []string{"--from nobody.safetensors", "--against racr", "--set score.final_against=racr", "--circuit none.yaml"} {
		want.Equal(t, flags, pitwall(t.Context(), strings.Fields("train --config quick.yaml --out mine --force "+flags)...).status, badInput)
	}
	want.Equal(t, "the run's files", digestsIn("mine"), before)

	// Inputs that a new run leaves as they are do not stand in its way.
	text(t, "train --config mine/config.yaml --out mine --force")
	for _, name := range []string{"config.yaml", "circuit-1.yaml", "circuit-2.yaml"} {
		want.Equal(t, name, digestsIn("mine")[name], before[name])
	}
}

func TestARunKeepsTheRivalsThatItIsScoredAgainst(t *testing.T) {
	inScratch(t)
	text(t, "train --config quick.yaml --out rival")
	text(t, "train --config quick.yaml --out other --seed 2")
	text(t, "train --config quick.yaml --out run --set score.against=[random,rival] --set score.final_against=[rival/best.safetensors]")
	want.NoError(t, os.RemoveAll("rival"))
	want.NoError(t, os.Rename("run", "moved"))
	for _, steps := range []string{"3072", "4096"} {
		score := object(t, "train --resume --out moved --steps "+steps)["scores"].([]any)[0].(map[string]any)
		want.Equal(t, "the final rival, and the forfeits", []any{score["against"], score["forfeits"], score["rival_forfeits"]}, []any{"rival/best.safetensors", 0, 0})
	}
	refused(t, "train --resume --out moved --steps 5000 --set score.against=[random,other]", `its score.against was ["random" "rival"]`)
	refused(t, "train --resume --out moved --steps 5000 --from other", "it did not start from other")
}

func TestAStoredRunFindsARivalThatHasMoved(t *testing.T) {
	storedRun(t, "league")
	want.NoError(t, os.Rename("rival.safetensors", "moved.safetensors"))
	refused(t, "train --resume --out run --steps 1024", "if it has moved, give that list again with --set")
	text(t, "train --resume --out run --steps 1024 --set score.against=[random,moved.safetensors] --set score.final_against=[moved.safetensors]")
	want.NoError(t, os.Remove("moved.safetensors"))
	want.Equal(t, "steps, with the rival gone", object(t, "train --resume --out run --steps 1280")["steps"], 1280)
}

func TestAnEditedCopyIsRefused(t *testing.T) {
	storedRun(t, "league")
	const resume = "train --resume --out run --steps "
	tryEdit := func(name, old, replacement, cause string) {
		path := filepath.Join("run", name)
		original := string(want.Must(os.ReadFile(path)))
		rewrite(t, path, old, replacement)
		want.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(time.Minute)))
		before := digestsIn("run")
		refused(t, resume+"9999", cause)
		want.Equal(t, "the run's files", digestsIn("run"), before)
		write(t, path, original)
	}
	// Version 1 of the folder first, and then the present one.
	for _, steps := range []string{"768", "1024"} {
		tryEdit("circuit-1.yaml", "heat: 2", "heat: 5", "circuit-1.yaml is not as the run left it")
		tryEdit("rules-1.yaml", "slipstream: 4", "slipstream: 1", "is not as the run left it")
		text(t, resume+steps)
	}
	tryEdit("league-2-circuit-1.yaml", "heat: 2", "heat: 5", "league-2-circuit-1.yaml is not as the run left it")
	tryEdit("config.yaml", "laps: 1", "laps: 2", "its laps was 1")

	rewrite(t, "run/circuit-1.yaml", "heat: 2", "heat: 2 # a note")
	text(t, resume+"1280")
	write(t, "run/league-2-driver-1.safetensors", string(want.Must(os.ReadFile("run/latest.safetensors"))))
	refused(t, resume+"9999", "league-2-driver-1.safetensors is not as the run left it")
}
