package formula

import "encoding/json"

// The first release left a car stuck off the track beside an eighth lane, and its races check only
// under that rule. So a board of eight lanes is stored with a mark, and one without it keeps the old rule.
type storedBoard struct {
	*Board
	Rejoins bool `json:"rejoins_eighth_lane,omitempty"`
}

func (b *Board) isWidest() bool { return len(b.Rows) > 0 && len(b.Rows[0]) == MaxLanes }

// StoreJSON implements [engine.Revised].
func (b *Board) StoreJSON() ([]byte, error) {
	return json.Marshal(storedBoard{b, b.isWidest() && !b.strands})
}

// LoadJSON implements [engine.Revised].
func (b *Board) LoadJSON(data []byte) error {
	stored := storedBoard{Board: b}
	err := json.Unmarshal(data, &stored)
	b.strands = b.isWidest() && !stored.Rejoins
	return err
}
