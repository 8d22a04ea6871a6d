package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/agents/policy"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

func (j *job) hold(ok bool, format string, args ...any) {
	if !ok {
		j.missed = append(j.missed, fmt.Errorf("%s misses its target: %s", j.game, fmt.Sprintf(format, args...)))
	}
}

// levels prints the champion's wins against five of each level.
func (j *job) levels(ctx context.Context) error {
	within := 0.07
	if *circuitsFlag != "" || *rulesFlag != "" {
		within = 0.10
	}
	var rows []string
	for _, level := range chosenLevels() {
		file, err := j.load("", level)
		if err != nil {
			return err
		}
		cards, wins, err := j.race(ctx, file, engine.DefaultCars)
		if err != nil {
			return err
		}
		for i, share := range wins {
			if i == len(rows) {
				rows = append(rows, "| "+cards[i].Circuit+" |")
			}
			rows[i] += fmt.Sprintf(" %.0f%% |", 100*share)
			j.hold(math.Abs(share-automa.ChampionWins(level)) <= within, "level %d on %s", level, cards[i].Circuit)
		}
	}
	fmt.Println(strings.Join(rows, "\n"))
	return nil
}

func (j *job) race(ctx context.Context, file *automa.File, cars int) ([]automa.Card, []float64, error) {
	cards, err := j.fitting.Cards(ctx, &file.Design)
	if err != nil {
		return nil, nil, err
	}
	wins, err := j.fitting.ChampionWins(ctx, &file.Design, cars, *racesFlag)
	return cards, wins, err
}

// likeness sets the top level beside the champion.
func (j *job) likeness(ctx context.Context) error {
	file, err := j.load("", automa.Levels)
	if err != nil {
		return err
	}
	cards, duels, err := j.race(ctx, file, 2)
	if err != nil {
		return err
	}
	all, err := j.fitting.Compare(ctx, &file.Design, agents.Named(policy.Champion), *racesFlag)
	fmt.Println("| | wins among five | one against one | finishing round | its spread | worst corner | slipstreams | spins | lead changes |")
	for i := 0; i < len(all) && err == nil; i++ {
		l, name, duel := all[i], cards[i].Circuit, 1-duels[i]
		pair := func(p [2]float64, digits int) string { return fmt.Sprintf("%.*f, %.*f", digits, p[0], digits, p[1]) }
		fmt.Printf("| %s | %.0f%% | %.0f%% | %s | %s | %.2f | %s | %s | %s |\n", name, 100*l.Wins, 100*duel,
			pair(l.Rounds, 2), pair(l.Spread, 2), l.WorstCornerGap, pair(l.Slipstreams, 1), pair(l.Spins, 2), pair(l.LeadChanges, 1))
		near := func(p [2]float64, share float64) bool { return math.Abs(p[0]-p[1]) <= share*p[1] }
		j.hold(l.Wins >= 0.12 && l.Wins <= 0.22, "wins among five on %s", name)
		j.hold(duel >= 0.42 && duel <= 0.58, "one against one on %s", name)
		j.hold(near(l.Rounds, 0.02), "rounds on %s", name)
		j.hold(l.WorstCornerGap <= 0.5, "corners on %s", name)
		j.hold(near(l.Slipstreams, 1.0/3), "slipstreams on %s", name)
		j.hold(near(l.Spins, 1.0/3), "spins on %s", name)
		j.hold(near(l.LeadChanges, 1.0/3), "lead changes on %s", name)
	}
	return err
}

// characters prints how each deck races at the usual level, over all the circuits.
func (j *job) characters(ctx context.Context) error {
	fmt.Println("| | the champion wins | spins | last lap | corners pushed |")
	for _, deck := range append([]string{""}, automa.Characters()...) {
		file, err := j.load(deck, automa.UsualLevel)
		if err != nil {
			return err
		}
		_, wins, err := j.race(ctx, file, engine.DefaultCars)
		if err != nil {
			return err
		}
		all, err := j.fitting.Compare(ctx, &file.Design, agents.Named(fmt.Sprint("automa:", j.path(deck))), *racesFlag/6)
		if err != nil {
			return err
		}
		mean := func(of func(agents.Likeness) float64) float64 { return stat.Mean(lists.Map(all, of), nil) }
		pushes := len(lists.Keep(file.Moves, func(m engine.DeckMove) bool { return m.CornerCost > 0 }))
		fmt.Printf("| %s | %.0f%% to %.0f%% | %.2f | %+.0f%% | %d of %d |\n", file.Name, 100*slices.Min(wins), 100*slices.Max(wins),
			mean(func(l agents.Likeness) float64 { return l.Spins[1] }), 100*mean(func(l agents.Likeness) float64 { return l.Surge[1] }), pushes, len(file.Moves))
	}
	return nil
}
