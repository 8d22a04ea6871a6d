package pyhost

import (
	"errors"
	"strconv"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
)

// A raceResult is Python's RaceResult.
type raceResult struct {
	Race      int     `json:"race"`
	Deal      int     `json:"deal"`
	Seed      uint64  `json:"seed"`
	Circuit   string  `json:"circuit"`
	Rules     string  `json:"rules"`
	Seat      int     `json:"seat"`
	Place     int     `json:"place"`
	Rounds    float64 `json:"rounds"`
	Truncated bool    `json:"truncated"`
	Forfeited bool    `json:"forfeited"`
}

// match scores the first entrant against the others.
func (h *host) match(r *request) (any, error) {
	entrants, err := h.enter(r.Entrants)
	if err != nil {
		return nil, err
	}
	if len(entrants) == 0 {
		return nil, errors.New("a match needs a driver")
	}
	results, catalog := make([]raceResult, max(0, r.Races)), h.series.Catalog()
	m := agents.Match{Series: h.series, Driver: entrants[0], Rivals: entrants[1:], Races: r.Races, Seed: r.Seed, Threads: r.Threads}
	m.Visit = func(n int, race engine.Race, forfeits env.Forfeits) {
		seat := n % race.Cars()
		circuit, rules := race.View(seat).Indexes()
		results[n] = raceResult{
			Race: n, Deal: n / race.Cars(), Seed: r.Seed, Circuit: catalog.Circuits()[circuit].Label(), Rules: catalog.Rules()[rules].Label(),
			Seat: seat, Place: race.Standing(seat).Place, Rounds: agents.FullRounds(race.Standing(seat), race.Length()),
			Truncated: race.Status() == engine.Truncated, Forfeited: forfeits[seat],
		}
	}
	score, err := m.Play(h.ctx)
	return struct {
		agents.Score
		Results []raceResult `json:"results"`
	}{score, results}, err
}

// rate returns ratings that name each driver by its index.
func (h *host) rate(r *request) (any, error) {
	entrants, err := h.enter(r.Entrants)
	if err != nil {
		return nil, err
	}
	for i := range entrants {
		entrants[i].Name = strconv.Itoa(i)
	}
	ratings, _, err := agents.Ladder{Series: h.series, Drivers: entrants, Races: r.Races, Seed: r.Seed, Threads: r.Threads}.Play(h.ctx)
	return ratings, err
}
