package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/cmd/pitwall/internal/recipes"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
	"github.com/pitwall-rl/pitwall/train"
)

// printNextStep gives the command that goes on with a run, or races it.
func printNextStep(w io.Writer, r train.Result, f *trainFlags, stopped bool) {
	dir := f.options.Dir
	resume := commandLine("train", "--resume", "--out", dir)
	if len(recipes.Programs(f.against)) > 0 {
		resume += " --against " + words.Shell(strings.Join(lists.Map(f.against, listEntry), ","))
	}
	if !r.Finished {
		fmt.Fprintf(w, "Stopped early, and saved. To go on: %s\n", resume)
		return
	}
	if stopped && len(r.Scores) == 0 {
		fmt.Fprintf(w, "Stopped before its final matches. To play them: %s\n", resume)
	}
	if stored, err := train.StoredRecipe(dir); err == nil { // without it there is only no advice
		fmt.Fprintf(w, "\nTo watch it race: %s\n", commandLine(raceArguments(dir, &stored)...))
	}
}

func commandLine(arguments ...string) string {
	return "pitwall " + strings.Join(lists.Map(arguments, words.Shell), " ")
}

// raceArguments put a run's driver in a race of the kind that it trained on: the first
// of each of the recipe's lists. The driver itself implies the game.
func raceArguments(dir string, r *train.Recipe) []string {
	grid := slices.Repeat([]string{"racer"}, slices.Max(lists.Or(r.Cars, 1)))
	grid[0] = driverWord(dir)
	arguments := []string{"race", "--drivers", strings.Join(grid, ",")}
	flag := func(name string, values []string, unless string) {
		if len(values) > 0 && values[0] != unless {
			arguments = append(arguments, name, values[0])
		}
	}
	flag("--circuit", r.Circuits, "")
	flag("--season", []string{r.Season}, "")
	flag("--rules", r.Rules, configs.DefaultRules)
	flag("--laps", []string{strconv.Itoa(r.Laps)}, "0")
	flag("--garage", r.Garage, "")
	for _, toggle := range []struct {
		name string
		on   []bool
	}{{"--draft", r.Draft}, {"--weather", r.Weather}} {
		if len(toggle.on) > 0 {
			arguments = append(arguments, toggle.name+"="+strconv.FormatBool(toggle.on[0]))
		}
	}
	return arguments
}

// driverWord writes a folder so that a list of drivers takes it for one path, whatever driver it is called after.
func driverWord(dir string) string {
	if dir = filepath.ToSlash(filepath.Clean(dir)); !filepath.IsAbs(dir) && !strings.HasPrefix(dir, runsDir+"/") {
		dir = "./" + dir
	}
	if strings.TrimSpace(dir) != dir { // a driver's name is trimmed
		dir += "/"
	}
	return listEntry(dir)
}

// listEntry quotes a driver, if a list of drivers would misread it.
func listEntry(name string) string {
	if strings.ContainsAny(name, `,"'`) {
		return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return name
}
