// Command trace prints what a Go program sees of some races, for the Python tests to compare.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func main() {
	const seed, rows = 5, 3
	series := want.Must(env.Open(env.Spec{Game: os.Args[1], Laps: 1}))
	rivals := want.Must(agents.Open(series, "random", "cautious", "random", "cautious", "random"))
	single := want.Must(env.New(series, env.Options{Entrants: append([]env.Entrant{{}}, rivals...)}))
	trace := struct {
		Env []env.Step
		Vec []json.RawMessage
	}{Env: []env.Step{want.Must(single.Reset(seed, seed))}}
	for step := trace.Env[0]; len(step.Legal) > 0; trace.Env = append(trace.Env, step) {
		step = want.Must(single.Step(step.Legal[len(trace.Env)%len(step.Legal)]))
	}

	vec, out := want.Must(env.NewVec(series, env.VecOptions{Races: rows})), series.NewBuffers(rows)
	err := vec.Reset(seed, out)
	for actions := make([]engine.Action, rows); len(trace.Vec) < 600 && err == nil; err = vec.Step(actions, out) {
		trace.Vec = append(trace.Vec, want.Must(json.Marshal([]any{out.Features, out.Rewards, out.Terminated, out.Tags})))
		for row, count := range out.Counts {
			actions[row] = out.Legal[row*series.Catalog().MaxLegal()+len(trace.Vec)%int(count)]
		}
	}
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(trace)
	}
	if err != nil {
		log.Fatal(err)
	}
}
