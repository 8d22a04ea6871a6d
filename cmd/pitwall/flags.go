package main

import (
	"cmp"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
	"github.com/pitwall-rl/pitwall/train"
)

// A count is a flag for a whole number within bounds, which may be written as in 2e6.
type count struct {
	value     *int64
	low, high int64
}

func (c count) Type() string   { return "N" }
func (c count) String() string { return strconv.FormatInt(*c.value, 10) }

func (c count) Set(text string) error {
	n, err := yamlfile.ParseWhole(text)
	if err == nil && (n < c.low || n > c.high) {
		err = fault.Inputf("use %d to %d", c.low, c.high)
	}
	*c.value = n
	return err
}

// A span is a flag for a time above 0.
type span struct{ value *train.Duration }

func (s span) Type() string { return "TIME" }

func (s span) String() string {
	if *s.value == 0 {
		return ""
	}
	return s.value.String()
}

func (s span) Set(text string) error {
	err := s.value.UnmarshalText([]byte(text))
	if err == nil && *s.value <= 0 {
		err = fault.Inputf("use a time above 0")
	}
	return err
}

// raceFlags describe the races, and mean the same in every command.
type raceFlags struct {
	game, rules         string
	circuits            []string
	cars, laps, threads int64
	seed                uint64
}

func (f *raceFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.game, "game", "", "heat or formula (default heat, unless a file implies it)")
	flags.StringArrayVar(&f.circuits, "circuit", nil, "a circuit's `NAME` or file; repeat it to race several in turn (default: see pitwall list)")
	flags.StringVar(&f.rules, "rules", "", "published, summary or a ruleset file (default published)")
	flags.Var(count{&f.cars, 1, engine.MaxCars}, "cars", "cars in a race (default 6)")
	flags.Var(count{&f.laps, 1, engine.MaxLaps}, "laps", "laps in a race (default: the circuit's own)")
	flags.Uint64Var(&f.seed, "seed", 1, "decides all the luck")
	flags.Var(count{&f.threads, 1, 1024}, "threads", "threads to use (default: all cores)")

	complete(cmd, "game", func(g engine.Game) []string { return []string{g.Name()} })
	complete(cmd, "circuit", configs.Circuits)
	complete(cmd, "rules", configs.Presets)
}

// complete has the shell offer every game's names for a flag, and files besides.
func complete(cmd *cobra.Command, flag string, names func(engine.Game) []string) {
	var all []string
	for _, game := range env.Games() {
		all = append(all, names(game)...)
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(all, cobra.ShellCompDirectiveDefault)))
}

func driverNames(game engine.Game) (names []string) {
	for _, s := range agents.Scripts(game) {
		names = append(names, s.Name)
	}
	return names
}

func (f *raceFlags) spec() env.Spec {
	spec := env.Spec{Game: f.game, Circuits: f.circuits, Laps: int(f.laps)}
	if f.rules != "" {
		spec.Rules = []string{f.rules}
	}
	return spec
}

// open loads the series, with so many cars unless the flags say otherwise, and its drivers.
func (f *raceFlags) open(cars int, drivers []string) (*env.Series, []env.Entrant, error) {
	spec := f.spec()
	spec.Cars = []int{cmp.Or(int(f.cars), cars)}
	game, err := spec.ImpliedGame()
	for i := 0; i < len(drivers) && game == "" && err == nil; i++ {
		game, err = agents.GameOf(drivers[i])
	}
	if err != nil {
		return nil, nil, err
	}
	spec.Game = game
	series, err := env.Open(spec)
	if err != nil {
		return nil, nil, err
	}
	entrants, err := agents.Open(series, drivers...)
	return series, entrants, err
}
