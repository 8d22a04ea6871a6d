package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"reflect"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input/paths"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/ui/cards"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// usualFitRaces is about how many races a circuit card is usually fitted with.
const usualFitRaces = 1800

// deck returns the YAML or the PDF and, if it had to distil a deck, how like the driver that is on each circuit.
func (a *app) deck(ctx context.Context, f *exportFlags) (contents []byte, likeness []agents.Likeness, err error) {
	series, _, err := a.open(&f.raceFlags, engine.DefaultCars, []string{f.driver})
	if err != nil {
		return nil, nil, err
	}
	file := &automa.File{Game: series.Spec().Game, Name: paths.Stem(f.driver), About: "Races as " + f.driver + " does."}
	if name := drivername.Parse(f.driver); name.Kind == drivername.Automa {
		if file, err = automa.Load(file.Game, name.Source); err != nil {
			return nil, nil, err
		}
	}
	if file.First != nil && f.level != 0 { // it has no levels, so it serves as the source of a deck that has
		file.First = nil
	}
	if file.First == nil {
		likeness, err = a.fit(ctx, f, series, file)
	}
	switch {
	case err != nil:
	case f.format == "cards":
		contents, err = cards.PDF(file, series.Catalog(), f.paper)
	default:
		contents, err = file.YAML()
	}
	return contents, likeness, err
}

// fit gives a file what it lacks: its moves, and the circuit cards that the flags ask for. If they ask for none, it keeps its own.
func (a *app) fit(ctx context.Context, f *exportFlags, series *env.Series, file *automa.File) (likeness []agents.Likeness, err error) {
	if f.format == "cards" {
		if err := cards.CheckNames(file, series.Catalog()); err != nil {
			return nil, err
		}
	}
	bar, stage := newProgress(a.stderr, "fitting"), "the driver's habits"
	defer bar.close()
	fitting := agents.Fitting{Series: series, Effort: float64(f.races) / usualFitRaces, Threads: int(f.threads)}
	fitting.Progress = func(share float64) { bar.show(share, func() string { return stage }) }
	isNew, level := file.Moves == nil, cmp.Or(int(f.level), file.Level, automa.Levels)
	if isNew {
		if file.Design, err = fitting.Distil(ctx, agents.Named(f.driver)); err != nil {
			return nil, err
		}
	}
	asked := f.spec()
	asked.Game, asked.Cars = "", nil
	if file.SetLevel(level); len(file.Circuits) == 0 || !reflect.ValueOf(asked).IsZero() {
		stage = fmt.Sprint("the cards of level ", level)
		if file.Circuits, err = fitting.Cards(ctx, &file.Design); err != nil {
			return nil, err
		}
	}
	if !isNew {
		return nil, nil
	}
	const checkRaces = 240
	stage = "a check against the driver"
	return fitting.Compare(ctx, &file.Design, agents.Named(f.driver), min(cmp.Or(int(f.races), checkRaces), checkRaces))
}

func printLikeness(w io.Writer, driver string, likeness []agents.Likeness) {
	for _, l := range likeness {
		fmt.Fprintln(w, words.Plain(fmt.Sprintf("On %s the deck takes %.1f rounds, and %s %.1f. Among that driver's cars it wins %.0f%% of %d races.",
			l.Circuit, l.Rounds[0], driver, l.Rounds[1], 100*l.Wins, l.Races)))
	}
}
