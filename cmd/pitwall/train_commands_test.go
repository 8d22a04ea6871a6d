package main

import (
	"context"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// runPrinted runs the command that follows some words in an output, as a shell would split it.
func runPrinted(t *testing.T, o outcome, after string, more ...string) outcome {
	t.Helper()
	_, line, found := strings.Cut(o.stdout, after+": pitwall ")
	if o.status != done || !found {
		t.Fatalf("no command after %q in %+v", after, o)
	}
	line, _, _ = strings.Cut(line, "\n")
	if o = pitwall(t.Context(), append(want.Must(shellquote.Split(line)), more...)...); o.status != done {
		t.Fatalf("pitwall %s: %+v", line, o)
	}
	return o
}

// trainAndStop stops a run as Ctrl-C does, once it has begun in its folder.
func trainAndStop(t *testing.T, dir string, flags ...string) outcome {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	go func() {
		for ctx.Err() == nil && !safefile.Exists(dir+"/metrics.csv") {
			time.Sleep(time.Millisecond)
		}
		stop()
	}()
	return pitwall(ctx, append([]string{"train", "--config", "quick.yaml", "--time", "1h", "--out", dir}, flags...)...)
}

const ringCircuit = "spaces: 30\nlaps: 1\nheat: 6\nstress: 3\ncorners: [{at: 9, limit: 4}]\n"

func TestTrainsCommandsRunWhateverTheFolderIsCalled(t *testing.T) {
	inScratch(t)
	write(t, "ring.yaml", ringCircuit)
	text(t, "train --config quick.yaml --out rival --cars 2")
	dirs := []string{"-x", "a,b", "it's", "my run; rm", "racer", "champion", "legend+2", "legend+2/b", "$HOME"}
	if runtime.GOOS != "windows" {
		dirs = append(dirs, `"a", 'b'`, " padded ", "exec:x", "search:x", "automa:1", "random:3")
	}
	for _, dir := range dirs {
		stopped := trainAndStop(t, dir, "--circuit", "ring.yaml", "--cars", "2", "--from", "rival", "--against", "rival")
		race := runPrinted(t, runPrinted(t, stopped, "To go on", "--steps", "1"), "To watch it race", "--json")
		if !strings.Contains(race.stdout, `"ring"`) {
			t.Errorf("%s does not race on its own circuit: %s", dir, race.stdout)
		}
		want.NoError(t, os.RemoveAll(dir))
	}
}

func TestTrainsLastCommandRacesWhatItTrainedOn(t *testing.T) {
	inScratch(t)
	write(t, "ring.yaml", ringCircuit)
	write(t, "cup.yaml", "races: [{circuit: ring.yaml}, {circuit: usa}]\n")
	write(t, "house.yaml", "game: formula\ngauges: {tyres: 4}\n")
	for flags, command := range map[string]string{
		"--cars 1 --circuit random:4-9":                     "./run --circuit random:4-9 --laps 1",
		"--cars 2 --rules house.yaml --circuit oval":        "./run,racer --circuit oval --rules run/rules-1.yaml --laps 1",
		"--cars 2 --season cup.yaml":                        "./run,racer --season run/season-1.yaml --laps 1",
		"--cars 3 --circuit italy --garage basic --weather": "./run,racer,racer --circuit italy --laps 1 --garage basic --weather=true",
	} {
		o := pitwall(t.Context(), strings.Fields("train --config quick.yaml --force --out run "+flags)...)
		runPrinted(t, o, "To watch it race")
		_, printed, _ := strings.Cut(o.stdout, "pitwall race --drivers ")
		want.Equal(t, flags, strings.NewReplacer(`\`, "/", "'", "", `"`, "").Replace(printed), command+"\n")
	}
}

func TestABestResponseToAProgramResumesOnlyFromACommandLine(t *testing.T) {
	inScratch(t)
	write(t, "ring.yaml", ringCircuit)
	bot := "exec:" + self() + " drive --driver cautious"
	stopped := trainAndStop(t, "run", "--circuit", "ring.yaml", "--cars", "2", "--against", bot, "--set", "score.final_races=2")
	if o := pitwall(t.Context(), "train", "--resume", "--out", "run"); o.status != badInput || !strings.Contains(o.stderr, "a file cannot start a program") {
		t.Errorf("resumed without --against: %+v", o)
	}
	if o := runPrinted(t, stopped, "To go on", "--steps", "1"); !strings.Contains(o.stdout, "1 × "+bot) {
		t.Errorf("no final match against the program: %+v", o)
	}
}

func TestARaceOutsideACheckpointsRangeNamesTheCommandThatAdaptsIt(t *testing.T) {
	inScratch(t)
	write(t, "ring.yaml", ringCircuit)
	write(t, "house.yaml", "game: heat\nboost_cost: 2\n")
	text(t, "train --config quick.yaml --out mine --circuit ring.yaml --cars 2")
	want.Equal(t, "what check shows", object(t, "check mine")["trained_on"].(map[string]any)["corner limits"], "4")
	warning := func(driver, flags string) string {
		return pitwall(t.Context(), strings.Fields("race --json --circuit ring.yaml --drivers racer,"+driver+flags)...).stderr
	}
	want.Equal(t, "the warning at home", warning("mine", ""), "")
	away := warning("mine", " --rules house.yaml")
	want.Equal(t, "the warning away", away, "pitwall: mine did not train on such races, and may drive badly: boost_cost 2, where it met 1.\n"+
		"To adapt it: pitwall train --from mine --game heat --circuit ring.yaml --rules house.yaml --cars 2 --time 2m\n")
	runPrinted(t, outcome{stdout: away}, "To adapt it", "--time", "1ms", "--out", "adapted", "--config", "quick.yaml")
	want.Equal(t, "the warning once adapted", warning("adapted", " --rules house.yaml"), "")
}
