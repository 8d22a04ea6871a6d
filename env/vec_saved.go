package env

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/pitwall-rl/pitwall/engine"
)

const savedVecVersion = 1

type savedVec struct {
	Version int        `json:"version"`
	Seed    uint64     `json:"seed,string"`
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
	saved := savedVec{Version: savedVecVersion, Seed: v.slots[0].seed}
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

// Load is Reset to the point at which a Vec of the same series and options was
// saved. After an error, Reset.
func (v *Vec) Load(data []byte, out *Buffers) error {
	if err := v.accepts(out); err != nil {
		return err
	}
	var saved savedVec
	if err := json.Unmarshal(data, &saved); err != nil {
		return fmt.Errorf("not a saved Vec: %w", err)
	}
	if saved.Version != savedVecVersion || len(saved.Rows) != len(v.slots) {
		return fmt.Errorf("the saved Vec has format version %d and %d races, not %d and %d", saved.Version, len(saved.Rows), savedVecVersion, len(v.slots))
	}
	v.out = nil
	for i, row := range saved.Rows {
		s := &v.slots[i]
		if err := s.start(v.workers[0].runner, *cmp.Or(row.Seed, &saved.Seed), row.Number); err != nil {
			return err
		}
		if err := s.race.Load(row.Race); err != nil {
			return fmt.Errorf("row %d: %w", i, err)
		}
		if s.race.Status() != engine.Running && (!v.linger || row.Actor < 0 || row.Actor >= s.race.Cars()) {
			return fmt.Errorf("row %d: the saved race is over", i)
		}
		s.ledger = row.ledger
	}
	v.observeAll(out)
	return nil
}
