package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

// auditions is how many other positions a program that fails its first is shown.
const auditions = 3

// A driver puts one thread's decisions to a program.
type driver struct {
	*program
	imagined engine.Race
}

func (d *driver) Choose(view engine.View, rng *engine.RNG) (engine.Action, error) {
	asked, err := d.requestFor(view, rng)
	if err != nil {
		return 0, err
	}
	action, err := d.try(view, asked)
	if err == nil {
		return action, nil
	}
	d.audition.Do(func() { d.tryOpenings(err) })
	switch {
	case d.ctx.Err() != nil:
		return 0, d.ctx.Err()
	case !d.hasAnswered():
		return 0, input.Errorf("it never gave a valid answer, so it cannot race: %w", err)
	}
	d.noteForfeit(err)
	return 0, fmt.Errorf("%w: %w", env.ErrForfeit, err)
}

func (d *driver) try(view engine.View, asked request) (engine.Action, error) {
	proc, err := d.borrow()
	if err != nil {
		return 0, err
	}
	action, err := d.ask(proc, view, asked)
	d.giveBack(proc, err)
	return action, err
}

// tryOpenings shows a program that has yet to answer the first decisions of some other races. Otherwise one
// that fails now and then would pass for broken whenever a failure came first, which depends on the threads.
// One that hangs is not waited for again.
func (d *driver) tryOpenings(failure error) {
	race := d.series.Catalog().NewRaces(1)[0]
	for n := uint64(0); n < auditions && !d.hasAnswered() && !errors.Is(failure, errHung); n++ {
		if race.Reset(d.series.Setup(0, n)) != nil || race.Status() != engine.Running {
			continue
		}
		view, rng := race.View(race.Seat()), engine.RNG(engine.Derive(0, "audition", n))
		var asked request
		if asked, failure = d.requestFor(view, &rng); failure == nil {
			_, failure = d.try(view, asked)
		}
	}
}

func (d *driver) requestFor(view engine.View, rng *engine.RNG) (r request, err error) {
	r = request{Type: decideType, Seed: uint64(*rng), Legal: lists.Map(view.Legal(nil), func(a engine.Action) Choice { return choiceOf(view, a) })}
	view.Imagine(d.imagined, rng.Uint64())
	if r.State, err = d.imagined.Save(); err == nil {
		r.State, err = rebased(r.State)
	}
	if err == nil {
		r.View, err = json.Marshal(view.Scene())
	}
	return r, err
}

func (d *driver) ask(proc *process, view engine.View, asked request) (engine.Action, error) {
	var lines bytes.Buffer
	encoder, timeout := json.NewEncoder(&lines), d.timeout
	if proc.asked++; proc.asked == 1 {
		timeout *= 2 // to start up
	}
	if circuit, rules := view.Indexes(); proc.asked == 1 || proc.told != [2]int{circuit, rules} {
		proc.told = [2]int{circuit, rules}
		catalog := d.series.Catalog()
		err := encoder.Encode(struct {
			request
			Circuit engine.Document `json:"circuit"`
			Rules   engine.Document `json:"rules"`
		}{request{Type: raceType, Version: version, Game: catalog.Game().Name()}, catalog.Circuits()[circuit], catalog.Rules()[rules]})
		if err != nil {
			return 0, err
		}
	}
	asked.ID = strconv.AppendInt(nil, proc.asked, 10)
	if err := encoder.Encode(asked); err != nil {
		return 0, err
	}
	line, err := proc.exchange(d.ctx, lines.Bytes(), timeout)
	if err != nil {
		return 0, err
	}
	var reply answer
	if json.Unmarshal(line, &reply) != nil || reply.Action == nil && reply.Error == "" {
		return 0, fmt.Errorf("it wrote %.60q, which is no answer", line)
	}
	if reply.ID != nil && !bytes.Equal(reply.ID, asked.ID) {
		return 0, fmt.Errorf("it answered request %.20s when asked request %s", reply.ID, asked.ID)
	}
	return reply.pick(asked.Legal)
}
