// Studies measures what ships with the balance lab. Run it from the repository's root, again whenever a champion changes.
//
//	go run ./scripts/studies range      # writes configs/GAME/range.json
//	go run ./scripts/studies shipped    # runs every study in configs/
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/train/balance"
)

func main() {
	out := flag.String("out", "studies", "the folder for the studies; the same command goes on after a stop")
	only := flag.String("game", "", "one game only")
	races := flag.Int("races", 2000, "for range: the races on each official circuit with six cars")
	others := flag.Int("other-races", 300, "for range: the same for each other number of cars")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	var err error
	for _, game := range env.Games() {
		switch {
		case err != nil || *only != "" && *only != game.Name():
		case flag.Arg(0) == "range":
			err = measureRange(ctx, game, *out, *races, *others)
		case flag.Arg(0) == "shipped":
			err = runShipped(ctx, game, *out)
		default:
			err = errors.New("usage: studies [flags] range|shipped")
		}
	}
	if stop(); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, study balance.Study, dir string, options balance.Options) (*balance.Results, error) {
	log.Print(dir)
	if err := balance.PrepareContext(ctx, study, dir, false); err != nil {
		return nil, err
	}
	return balance.Run(ctx, dir, options)
}

func measureRange(ctx context.Context, game engine.Game, out string, races, others int) error {
	const leastLadderRaces = 100
	var official balance.Official
	for cars := 1; cars <= game.MostCars(); cars++ {
		study := balance.NewStudy()
		study.Game, study.EachCircuit, study.Baseline = game.Name(), true, balance.Variant{Circuits: configs.Circuits(game), Cars: cars}
		if study.Budget.Trainings, study.Budget.Races = 0, others; cars == engine.DefaultCars {
			study.Budget.Races = races
		}
		study.Budget.LadderRaces = max(leastLadderRaces, study.Budget.Races/8)
		results, err := run(ctx, study, filepath.Join(out, fmt.Sprint(game.Name(), "-range-", cars)), balance.Options{NoReport: cars != engine.DefaultCars})
		if err != nil {
			return err
		}
		for _, v := range results.Variants {
			if v.Withheld != "" {
				log.Printf("%s, %d cars: %s", v.Name, cars, v.Withheld)
			}
		}
		official.Add(cars, results)
	}
	text, err := json.Marshal(official)
	if err != nil {
		return err
	}
	text = bytes.ReplaceAll(text, []byte(`},"`), []byte("},\n\"")) // a line for each measure
	return safefile.Write(filepath.Join("configs", game.Name(), "range.json"), append(text, '\n'))
}

func runShipped(ctx context.Context, game engine.Game, out string) error {
	for _, name := range configs.Studies(game) {
		study, err := balance.Load(name, game.Name())
		if err != nil {
			return err
		}
		results, err := run(ctx, study, filepath.Join(out, game.Name()+"-"+name), balance.Options{})
		if err != nil {
			return err
		}
		for _, v := range results.Variants {
			fmt.Printf("%s %s: %s (%s)\n  %s\n  %s\n", game.Name(), name, v.Name, v.Tested, v.Verdict, strings.Join(v.Findings, "\n  "))
		}
	}
	return nil
}
