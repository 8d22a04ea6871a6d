// Command automa fits the decks that ship, or measures them against their targets. Run it in the repository's root.
//
//	go run ./scripts/automa [FLAGS] fit|levels|likeness|characters...
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

var (
	gameFlag     = flag.String("game", "", "only this game")
	circuitsFlag = flag.String("circuits", "", "circuits, with commas between (default: the official ones)")
	rulesFlag    = flag.String("rules", "", "a ruleset (default: the published one)")
	levelsFlag   = flag.String("levels", "12345", "the levels to fit or measure")
	decksFlag    = flag.String("decks", "", "the decks to fit, with commas between: ace, or characters (default: all)")
	effortFlag   = flag.Float64("effort", 2, "how many times the usual races a fit takes")
	racesFlag    = flag.Int("races", 2400, "races for each figure")
)

// A job is the work on one game.
type job struct {
	game    string
	fitting *agents.Fitting
	missed  []error
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	steps := map[string]func(*job, context.Context) error{"fit": (*job).fit, "levels": (*job).levels, "likeness": (*job).likeness, "characters": (*job).characters}
	if flag.NArg() == 0 || slices.ContainsFunc(flag.Args(), func(name string) bool { return steps[name] == nil }) {
		log.Fatal("usage: automa [FLAGS] fit|levels|likeness|characters...")
	}
	var missed []error
	for _, game := range env.Games() {
		if *gameFlag != "" && *gameFlag != game.Name() {
			continue
		}
		series, err := env.Open(env.Spec{Game: game.Name(), Circuits: lists.Or(split(*circuitsFlag), configs.Circuits(game)...), Rules: split(*rulesFlag)})
		j := &job{game: game.Name(), fitting: &agents.Fitting{Series: series}}
		for i := 0; i < flag.NArg() && err == nil; i++ {
			err = steps[flag.Arg(i)](j, context.Background())
		}
		if err != nil {
			log.Fatal(err)
		}
		missed = append(missed, j.missed...)
	}
	if err := errors.Join(missed...); err != nil {
		log.Fatal(err)
	}
}

func split(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
}

func chosenLevels() []int {
	return lists.Map([]byte(*levelsFlag), func(digit byte) int { return int(digit - '0') })
}

func (j *job) path(deck string) string {
	return fmt.Sprintf("checkpoints/automa/%s.yaml", strings.TrimSuffix(j.game+"-"+deck, "-"))
}

// load reads a deck from the working tree, so that a fit can be measured without a new build.
func (j *job) load(deck string, level int) (*automa.File, error) {
	file, err := automa.Load(j.game, j.path(deck))
	if err == nil {
		file.SetLevel(level)
	}
	return file, err
}

// fit writes the champion's deck with its cards for all levels, and each character's with those for the usual one.
func (j *job) fit(ctx context.Context) error {
	j.fitting.Effort = *effortFlag
	defer func() { j.fitting.Effort = 0 }()
	for _, deck := range append([]string{""}, automa.Characters()...) {
		if *decksFlag != "" && !slices.Contains(split(*decksFlag), cmp.Or(deck, "ace")) {
			continue
		}
		c, levels := characters[deck], []int{automa.UsualLevel}
		if deck == "" {
			levels = chosenLevels()
		} else {
			j.fitting.Effort = min(*effortFlag, 1)
		}
		design, err := j.fitting.Distil(ctx, c.source())
		if deck == "" {
			design.Style, design.Reserve = automa.Style{}, 0 // it differs from itself only by chance
		} else if c.early == c.lastLap && design.Style.Surge > 0 {
			design.Style.Surge, design.Reserve = 0, 0 // it holds nothing back, and only fades less than the champion
		}
		for i := 0; i < len(levels) && err == nil; i++ {
			var cards []automa.Card
			design.Level = levels[i]
			cards, err = j.fitting.Cards(ctx, &design)
			design.Circuits = append(design.Circuits, cards...)
		}
		if err != nil {
			return err
		}
		design.Level = automa.UsualLevel
		text, err := (&automa.File{Game: j.game, Name: c.name, About: c.about, Design: design}).YAML()
		if err = cmp.Or(err, safefile.Write(j.path(deck), text)); err != nil {
			return err
		}
		log.Print("wrote ", j.path(deck))
	}
	return nil
}
