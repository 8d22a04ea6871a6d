package env

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// Version 1 lacks the terms and the reward.
const savedVecVersion = 2

type savedVec struct {
	Version int        `json:"version"`
	Seed    uint64     `json:"seed,string"`
	Terms   *terms     `json:"terms"`
	Reward  *Reward    `json:"reward"`
	Rows    []savedRow `json:"rows"`
}

type savedRow struct {
	ledger
	Seed   *uint64         `json:"seed,string,omitempty"` // if it is not the first row's
	Number uint64          `json:"number"`
	Race   json.RawMessage `json:"race"`
}

// Save returns the races in progress as versioned JSON.
func (v *Vec) Save() ([]byte, error) {
	terms, err := v.terms()
	if err != nil {
		return nil, err
	}
	saved := savedVec{Version: savedVecVersion, Seed: v.slots[0].seed, Terms: &terms, Reward: &v.options.Reward}
	for _, s := range v.slots {
		race, err := s.race.Save()
		if err != nil {
			return nil, err
		}
		row := savedRow{ledger: s.ledger, Number: s.number, Race: race}
		if s.seed != saved.Seed {
			row.Seed = &s.seed
		}
		saved.Rows = append(saved.Rows, row)
	}
	return json.Marshal(saved)
}

// Load is Reset to the point at which a Vec was saved. It refuses a save made with other circuits,
// rules, cars, laps, cap on rounds or entrants, judged by their contents. Under another
// reward, the seats are paid for what happens from here on. After an error, Reset.
func (v *Vec) Load(data []byte, out *Buffers) error {
	if err := v.accepts(out); err != nil {
		return err
	}
	var saved savedVec
	switch err := json.Unmarshal(data, &saved); {
	case err != nil:
		return fmt.Errorf("not a saved Vec: %w", err)
	case saved.Version < 1 || saved.Version > savedVecVersion:
		return fmt.Errorf("the saved Vec has format version %d, and this release reads 1 to %d", saved.Version, savedVecVersion)
	case len(saved.Rows) != len(v.slots):
		return fmt.Errorf("the saved Vec has %d races, not %d", len(saved.Rows), len(v.slots))
	case saved.Version > 1 && (saved.Terms == nil || saved.Reward == nil):
		return errors.New("the saved Vec lacks its terms or its reward")
	}
	if v.recallPilots(&saved); saved.Version > 1 {
		if err := v.admit(saved.Terms); err != nil {
			return err
		}
	}
	v.out = nil
	repriced := !saved.paysAs(&v.options.Reward)
	for i, row := range saved.Rows {
		if err := v.loadRow(&v.slots[i], &row, *cmp.Or(row.Seed, &saved.Seed)); err != nil {
			return fmt.Errorf("row %d: %w", i, err)
		}
		if repriced {
			v.slots[i].markPaid(&v.options.Reward)
		}
	}
	v.observeAll(out)
	return nil
}

// paysAs reports whether the saved ledgers are in the units of a reward. Version 1 shows only if they were shaped at all.
func (saved *savedVec) paysAs(reward *Reward) bool {
	if r := saved.Reward; r != nil {
		return r.Round == reward.Round && r.Distance == reward.Distance && r.Beyond == reward.Beyond
	}
	return reward.shaped() == slices.ContainsFunc(saved.Rows, func(row savedRow) bool { return row.Paid != [engine.MaxCars]float64{} })
}

func (v *Vec) loadRow(s *slot, row *savedRow, seed uint64) error {
	r := v.workers[0].stepper
	if err := s.start(r, seed, row.Number); err != nil {
		return err
	}
	expected := outlineOf(s.race)
	if err := s.race.Load(row.Race); err != nil {
		return err
	}
	if err := expected.admit(outlineOf(s.race)); err != nil {
		return err
	}
	s.ledger = row.ledger
	switch {
	case s.Stop > outOfSteps || s.Actor < 0 || s.Actor >= s.race.Cars() || s.Stop != notStopped && s.race.Status() != engine.Running:
		return errors.New("the saved race is damaged")
	case s.status() != engine.Running && !v.options.Linger:
		return errors.New("the saved race is over")
	case r.field.runner.Driver(s.shown()) != nil:
		return fmt.Errorf("the race was saved with other opponents: seat %d was the caller's", s.shown())
	}
	return nil
}

// recallPilots seats each entrant's [Entrant.Released] pilot if a save had that one, and otherwise the entrant as it was given.
func (v *Vec) recallPilots(saved *savedVec) {
	entrants := slices.Clone(v.options.Entrants)
	for seat, e := range entrants {
		if e.Released != nil && saved.hasPilot(v.series.catalog, seat, pilotText(*e.Released)) {
			entrants[seat].Pilot, entrants[seat].PilotFor = *e.Released, nil
		}
	}
	for _, w := range v.workers {
		w.field.entrants = entrants
	}
}

func (saved *savedVec) hasPilot(catalog engine.Catalog, seat int, text string) bool {
	if saved.Terms != nil {
		return seat < len(saved.Terms.Seats) && saved.Terms.Seats[seat] == text
	}
	race := catalog.NewRaces(1)[0]
	return slices.ContainsFunc(saved.Rows, func(row savedRow) bool {
		return race.Load(row.Race) == nil && seat < race.Cars() && pilotText(race.Pilot(seat)) == text
	})
}
