package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

// raceFlags describe the races, and mean the same in every command.
type raceFlags struct {
	game, rules         string
	circuits            []string
	cars, laps, threads int64
	seed                uint64

	garage, season string
	draft, weather []bool // empty if the flag is not given
	ignoreGravel   bool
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

// addFilesTo adds the flags that decide the circuit and the rules.
func (f *raceFlags) addFilesTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.game, "game", "", "heat or formula (default heat, unless a circuit or file implies it)")
	flags.Var(circuitList{&f.circuits}, "circuit", "a circuit's `NAME`, a YAML or .heat file, random:7 or random:1-500; give several, with commas, to race them in turn (default: see pitwall list)")
	flags.StringVar(&f.rules, "rules", "", "published, summary or a ruleset file (default published)")
	flags.StringVar(&f.season, "season", "", "a Heat season's `NAME` or file, whose races take the place of circuits")
	flags.StringVar(&f.garage, "garage", "", "Heat's upgrades: none, basic, advanced or mixed (default none, or mixed in a season)")
	flags.VarPF(toggle{&f.draft}, "draft", "", "draft the upgrades, in place of dealing them").NoOptDefVal = "true"
	flags.VarPF(toggle{&f.weather}, "weather", "", "race Heat with weather and road tokens").NoOptDefVal = "true"
	flags.BoolVar(&f.ignoreGravel, "ignore-gravel", false, "race a .heat circuit that has gravel as if it had none")

	complete(cmd, "garage", func(engine.Game) []string { return heat.Garages() })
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
	return env.Spec{
		Game: f.game, Circuits: f.circuits, Rules: lists.NonZero(f.rules), Laps: int(f.laps),
		Garage: lists.NonZero(f.garage), Draft: f.draft, Weather: f.weather, Season: f.season, IgnoreGravel: f.ignoreGravel,
	}
}

// gameNamed is the game that the flags name, or their files, or the drivers' checkpoints, if any does.
func (f *raceFlags) gameNamed(drivers []string) (string, error) {
	name, err := f.spec().ImpliedGame()
	for i := 0; i < len(drivers) && name == "" && err == nil; i++ {
		name, err = agents.GameOf(drivers[i])
	}
	return name, err
}

// impliedGame is gameNamed, or else the default.
func (f *raceFlags) impliedGame(drivers []string) (engine.Game, error) {
	name, err := f.gameNamed(drivers)
	if err != nil {
		return nil, err
	}
	return env.Game(name)
}

// openLinted opens the files that a user has just named, and refuses their settings that have no effect.
func openLinted(spec env.Spec) (*env.Series, error) {
	series, err := env.Open(spec)
	if err != nil {
		return nil, err
	}
	return series, series.Lint()
}

// open loads the series, with so many cars unless the flags say otherwise, and its drivers.
func (a *app) open(f *raceFlags, cars int, drivers []string) (*env.Series, []env.Entrant, error) {
	game, err := f.impliedGame(drivers)
	if err != nil {
		return nil, nil, err
	}
	spec := f.spec()
	spec.Game, spec.Cars = game.Name(), []int{cmp.Or(int(f.cars), cars)}
	series, err := openLinted(spec)
	if err != nil {
		return nil, nil, err
	}
	series = series.WithContext(a.ctx)
	isHuman := func(name string) bool { return a.human != nil && suggest.Fold(name) == agents.Human }
	entrants, err := agents.Open(series, slices.DeleteFunc(slices.Clone(drivers), isHuman)...)
	a.closeLater(entrants)
	for seat, name := range drivers {
		if isHuman(name) && err == nil {
			entrants = slices.Insert(entrants, seat, env.Entrant{Name: agents.Human, NewDriver: func() env.Driver { return a.human }})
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
