package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
)

type gameListing struct {
	Name            string            `json:"name"`
	Circuits        []string          `json:"circuits"`
	DefaultCircuits []string          `json:"default_circuits"`
	Rules           []string          `json:"rules"`
	Drivers         []agents.Script   `json:"drivers"`
	Seasons         []string          `json:"seasons"`
	Studies         []string          `json:"studies"`
	Encodings       []encodingListing `json:"encodings"`
}

type encodingListing struct {
	Name     string `json:"name"`
	Features int    `json:"features"`
	Actions  int    `json:"actions"`
}

func (a *app) listCommand() *cobra.Command {
	var only string
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the games, circuits, rules, seasons, studies and drivers that ship",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return a.list(only) },
	}
	cmd.Flags().StringVar(&only, "game", "", "list one game only")
	return cmd
}

func (a *app) list(only string) error {
	games := env.Games()
	if only != "" {
		game, err := env.Game(only)
		if err != nil {
			return err
		}
		games = []engine.Game{game}
	}
	var listings []gameListing
	for _, game := range games {
		series, err := env.Open(env.Spec{Game: game.Name()})
		if err != nil {
			return err
		}
		var encodings []encodingListing
		for _, spec := range env.Encodings(game) {
			encodings = append(encodings, encodingListing{spec.Name, len(spec.Features), len(spec.Actions)})
		}
		listings = append(listings, gameListing{
			game.Name(), configs.Circuits(game), series.Spec().Circuits, configs.Presets(game), agents.Scripts(game),
			configs.Seasons(game), configs.Studies(game), encodings,
		})
	}
	return a.report(map[string]any{"games": listings}, func(w io.Writer) {
		for _, g := range listings {
			fmt.Fprintf(w, "%s\n  circuits  %s (default: %s), and random:N and wild:N\n", g.Name, strings.Join(g.Circuits, ", "), strings.Join(g.DefaultCircuits, ", "))
			fmt.Fprintf(w, "  rules     %s\n", strings.Join(g.Rules, ", "))
			if len(g.Seasons) > 0 {
				fmt.Fprintf(w, "  seasons   %s\n", strings.Join(g.Seasons, ", "))
			}
			fmt.Fprintf(w, "  studies   %s\n", strings.Join(g.Studies, ", "))
			for _, e := range g.Encodings {
				fmt.Fprintf(w, "  encoding  %s: %d features, %d actions\n", e.Name, e.Features, e.Actions)
			}
			fmt.Fprintln(w, "  drivers")
			for _, s := range g.Drivers {
				fmt.Fprintf(w, "    %-9s %s\n", s.Name, s.About)
			}
			fmt.Fprintln(w)
		}
		fmt.Fprintln(w, "A checkpoint file, a run folder, automa:FILE and exec:COMMAND are drivers too.")
	})
}
