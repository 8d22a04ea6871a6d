package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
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
	asked := newQuestion(view, rng)
	action, err := d.try(asked)
	if err == nil || input.IsBad(err) {
		return action, err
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

func (d *driver) try(asked question) (engine.Action, error) {
	proc, err := d.borrow()
	if err != nil {
		return 0, err
	}
	action, err := d.ask(proc, asked)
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
		_, failure = d.try(newQuestion(view, &rng))
	}
}

// A question is a decision with the randomness of its request.
type question struct {
	view         engine.View
	seed, redraw uint64
}

func newQuestion(view engine.View, rng *engine.RNG) question {
	seed := uint64(*rng)
	return question{view, seed, rng.Uint64()}
}

func (d *driver) requestFor(q question, w *wish) (r request, err error) {
	r = request{Type: decideType, Seed: q.seed}
	if w != nil && w.lean {
		r.Legal = lists.Map(q.view.Legal(nil), func(a engine.Action) Choice { return Choice{Action: a} })
		return r, w.observe(q.view, &r)
	}
	r.Legal = Choices(q.view)
	q.view.Imagine(d.imagined, q.redraw)
	if r.State, err = d.imagined.Save(); err == nil {
		r.State, err = rebased(r.State)
	}
	if err == nil {
		r.View, err = json.Marshal(q.view.Scene())
	}
	if err == nil && w != nil {
		err = w.observe(q.view, &r)
	}
	return r, err
}

// ask puts a question to a process: a second time, if it first asks for an encoding.
func (d *driver) ask(proc *process, q question) (engine.Action, error) {
	reply, err := d.put(proc, q)
	if err == nil && reply.Action == nil && reply.Encoding != nil && proc.wish == nil {
		if proc.wish, err = d.grant(reply); err == nil {
			proc.told = nil
			reply, err = d.put(proc, q)
		}
	}
	switch {
	case err != nil:
		return 0, err
	case reply.Action == nil && reply.Error == "":
		return 0, errors.New("it asked for an encoding a second time")
	}
	return reply.pick(q.view)
}

func (d *driver) put(proc *process, q question) (*answer, error) {
	var lines bytes.Buffer
	encoder, timeout := json.NewEncoder(&lines), d.timeout
	if proc.asked++; proc.asked == 1 {
		timeout *= 2 // to start up
	}
	if circuit, rules := q.view.Indexes(); proc.told == nil || *proc.told != [2]int{circuit, rules} {
		catalog := d.series.Catalog()
		race := raceLine{request: request{Type: raceType, Version: version, Game: catalog.Game().Name()}, Circuit: catalog.Circuits()[circuit], Rules: catalog.Rules()[rules]}
		if proc.told == nil && proc.wish != nil {
			race.Encoding = proc.wish.spec
		}
		if err := encoder.Encode(race); err != nil {
			return nil, err
		}
		proc.told = &[2]int{circuit, rules}
	}
	asked, err := d.requestFor(q, proc.wish)
	if err != nil {
		return nil, err
	}
	asked.ID = strconv.AppendInt(nil, proc.asked, 10)
	if err := encoder.Encode(asked); err != nil {
		return nil, err
	}
	line, err := proc.exchange(d.ctx, lines.Bytes(), timeout)
	if err != nil {
		return nil, err
	}
	reply := new(answer)
	if json.Unmarshal(line, reply) != nil || reply.Action == nil && reply.Error == "" && reply.Encoding == nil {
		return nil, fmt.Errorf("it wrote %.60q, which is no answer", line)
	}
	if reply.ID != nil && !bytes.Equal(reply.ID, asked.ID) {
		return nil, fmt.Errorf("it answered request %.20s when asked request %s", reply.ID, asked.ID)
	}
	return reply, nil
}

// A raceLine is a request of the type race, as Pitwall sends it.
type raceLine struct {
	request
	Circuit  engine.Document `json:"circuit"`
	Rules    engine.Document `json:"rules"`
	Encoding *encoding.Spec  `json:"encoding,omitempty"`
}
