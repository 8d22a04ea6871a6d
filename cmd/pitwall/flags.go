package main

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
)

// raceFlags describe the races, and mean the same in every command.
type raceFlags struct {
	given               env.Spec // all but the cars and the laps
	cars, laps, threads int64
	seed                uint64
	// seatsPeople lets human be a driver. Its entrant has only the name.
	seatsPeople bool
}

func (f *raceFlags) addTo(cmd *cobra.Command) {
	f.addFilesTo(cmd)
	flags := cmd.Flags()
	flags.Var(count{&f.cars, 1, engine.MaxCars}, "cars", "cars in a race (default 6)")
	flags.Var(count{&f.laps, 1, engine.MaxLaps}, "laps", "laps in a race (default: the circuit's own)")
	f.seed = 1
	flags.Var(seedValue{&f.seed}, "seed", "the seed of every shuffle and roll")
	flags.Var(count{&f.threads, 1, 1024}, "threads", "threads to use (default: all cores)")
}

// addFilesTo adds the flags that decide the circuit and the rules: one for each field of a spec that has a flag tag.
func (f *raceFlags) addFilesTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	for field, value := range reflect.ValueOf(&f.given).Elem().Fields() {
		name, isList := strings.CutSuffix(field.Tag.Get("flag"), ",list")
		if name == "" {
			continue
		}
		usage := field.Tag.Get("usage")
		switch value := value.Addr().Interface().(type) {
		case *string:
			flags.StringVar(value, name, "", usage)
		case *bool:
			flags.BoolVar(value, name, false, usage)
		case *[]bool:
			flags.VarPF(toggle{value}, name, "", usage).NoOptDefVal = "true"
		case *[]string:
			if isList {
				flags.Var(nameList{value}, name, usage)
			} else {
				flags.Var(single{value}, name, usage)
			}
		}
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if slices.ContainsFunc(games.All(), func(g *adapter.Game) bool { return g.Choices[key] != nil }) {
			complete(cmd, name, func(g engine.Game) []string { return games.Of(g).Choices[key] })
		}
	}
	complete(cmd, "game", func(g engine.Game) []string { return []string{g.Name()} })
	complete(cmd, "circuit", configs.Circuits)
	complete(cmd, "season", configs.Seasons)
	complete(cmd, "rules", configs.Presets)
}

// complete has the shell offer every game's names for a flag, and files besides.
func complete(cmd *cobra.Command, flag string, names func(engine.Game) []string) {
	var all []string
	for _, game := range env.Games() {
		all = append(all, names(game)...)
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(slices.Compact(slices.Sorted(slices.Values(all))), cobra.ShellCompDirectiveDefault)))
}

func driverNames(game engine.Game) (names []string) {
	for _, s := range agents.Scripts(game) {
		names = append(names, s.Name)
	}
	return names
}

func (f *raceFlags) spec() env.Spec {
	return env.Spec{Cars: lists.NonZero(int(f.cars)), Laps: int(f.laps)}.Over(f.given)
}

// gameNamed is the game that the flags name, or their files, or the drivers' checkpoints, if any does.
func (f *raceFlags) gameNamed(names []string) (string, error) {
	return drivername.ImpliedGame(f.given, names...)
}

// impliedGame is gameNamed, or else the default.
func (f *raceFlags) impliedGame(drivers []string) (engine.Game, error) {
	name, err := f.gameNamed(drivers)
	if err != nil {
		return nil, err
	}
	return env.Game(name)
}

// open loads the series, with so many cars unless the flags say otherwise, and its drivers.
func (a *app) open(f *raceFlags, cars int, drivers []string) (*env.Series, []env.Entrant, error) {
	game, err := f.impliedGame(drivers)
	if err != nil {
		return nil, nil, err
	}
	spec := f.spec()
	spec.Game, spec.Cars = game.Name(), []int{cmp.Or(int(f.cars), cars)}
	series, err := env.OpenLinted(spec)
	if err != nil {
		return nil, nil, err
	}
	series = series.WithContext(a.ctx)
	isHuman := func(name string) bool { return f.seatsPeople && suggest.Fold(name) == agents.Human }
	entrants, err := agents.Open(series, slices.DeleteFunc(slices.Clone(drivers), isHuman)...)
	if a.closeLater(entrants); err == nil {
		a.warnOutOfRange(series, spec, drivers)
	}
	for seat, name := range drivers {
		if isHuman(name) && err == nil {
			entrants = slices.Insert(entrants, seat, env.Entrant{Name: agents.Human})
		}
	}
	return series, entrants, err
}

// openGrid opens a series with a car for each driver or, if --cars asks for more, with the drivers in turn.
func (a *app) openGrid(f *raceFlags, command string, drivers []string) (*env.Series, []env.Entrant, error) {
	switch named := len(drivers); {
	case named < 1 || named > engine.MaxCars:
		return nil, nil, input.Errorf("%s needs --drivers with 1 to %d drivers, as in --drivers racer,cautious, but got %d", command, engine.MaxCars, named)
	case f.cars != 0 && int(f.cars) < named:
		return nil, nil, input.Errorf("--drivers names %d drivers, but --cars is %d", named, f.cars)
	}
	f.seatsPeople = true
	series, entrants, err := a.open(f, len(drivers), drivers)
	for seat := len(drivers); seat < int(f.cars) && err == nil; seat++ {
		entrants = append(entrants, entrants[seat%len(drivers)])
	}
	return series, entrants, err
}

func addDriversFlag(cmd *cobra.Command, drivers *[]string) {
	cmd.Flags().Var(driverList{drivers}, "drivers", "the `drivers`: names from pitwall list, checkpoints or run folders")
	complete(cmd, "drivers", driverNames)
}
