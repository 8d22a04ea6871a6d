package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/play/coach"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/play/season"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

type shownSeason struct {
	season.Table
	Questions []adapter.Question
}

func seasonStarted(t *testing.T, s *Server, order string) (path string) {
	t.Helper()
	return "/api/seasons/" + get[map[string]string](t, s, "POST /api/seasons", order)["id"]
}

func raceOfSeason(t *testing.T, s *Server, path string, next int, answers ...string) string {
	t.Helper()
	asked := want.Must(json.Marshal(step{Next: next, drawn: drawn{answers}}))
	return "/api/races/" + get[map[string]string](t, s, "POST "+path+"/races", string(asked))["id"]
}

func TestASeasonCarriesPointsAndUpgradesThroughRestarts(t *testing.T) {
	dir := t.TempDir()
	path := seasonStarted(t, serving(t, dir, ""), orderFor(`"season": "1961", "laps": 1, "seed": 5,`, "human", "racer", "legend+2", "legend"))
	for next := range 3 {
		s := serving(t, dir, "")
		race := raceOfSeason(t, s, path, next)
		want.Equal(t, "the race that a second start gives", raceOfSeason(t, s, path, next), race)
		for state := stateOf(t, s, race); !state.Over; {
			state = get[live.State](t, s, "POST "+race+"/moves", moveOf(&state, 0))
		}
		table := get[shownSeason](t, serving(t, dir, ""), "GET "+path, "")
		want.Equal(t, "the next race", table.Next, next+1)
		own := table.Standings[slices.IndexFunc(table.Standings, func(total season.Total) bool { return total.Seat == 0 })]
		want.AtLeast(t, "the cards that the person keeps", len(own.Cards), next+1)
		want.AtLeast(t, "the leader's points", table.Standings[0].Points, 5*(next+1))
		status, _ := s.ask("POST "+path+"/races", fmt.Sprintf(`{"next": %d}`, next))
		want.Equal(t, "a start of the race that is run", status, http.StatusConflict)
	}
	s := serving(t, dir, "")
	get[any](t, s, "DELETE "+path, "")
	left := get[home](t, s, "GET /api/home", "")
	want.Equal(t, "the seasons and races that are left", len(left.Seasons)+len(left.Races), 0)
}

func TestATableEntersResultsAndTheWeatherThatItDrew(t *testing.T) {
	s := serving(t, t.TempDir(), "")
	path := seasonStarted(t, s, orderFor(`"season": "1961", "seed": 5,`, "table", "table", "champion"))
	upgrade := get[shownSeason](t, s, "GET "+path, "").Upgrades[0]
	result := fmt.Sprintf(`{"next": 0, "order": [1, 2], "upgrades": [%q]}`, upgrade.Name)
	get[any](t, s, "POST "+path+"/results", result)
	want.Equal(t, "the next race, after taking that back", get[shownSeason](t, s, "POST "+path+"/retract", `{"next": 1}`).Next, 0)
	table := get[shownSeason](t, s, "POST "+path+"/results", result)
	want.Equal(t, "the points", lists.Map(table.Standings, func(total season.Total) [2]int { return [2]int{total.Seat, total.Points} }), [][2]int{{1, 9}, {2, 6}, {0, 0}})
	want.Equal(t, "the cards of the last", table.Standings[2].Cards, []string{upgrade.Title})

	status, _ := s.ask("POST "+path+"/races", `{"next": 1, "answers": ["fog"]}`)
	want.Equal(t, "a start with only the tile entered", status, http.StatusBadRequest)
	answers := []string{"fog"}
	for i, question := range table.Questions[1:] {
		answers = append(answers, question.Options[i].Value)
	}
	race := raceOfSeason(t, s, path, 1, answers...)
	state := stateOf(t, s, race)
	for state.Decision != nil { // the draft
		state = get[live.State](t, s, "POST "+race+"/moves", moveOf(&state, 0))
	}
	want.Contains(t, "the notes", strings.ToLower(strings.Join(state.Notes, " ")), "fog")
}

func TestATableSeesNothingOfARoundUntilItHasChosenAndIsToldWhatAnUndoTakesBack(t *testing.T) {
	s := serving(t, t.TempDir(), "")
	path, state := started(t, s, orderFor(`"seed": 2,`, "champion", "table", "champion", "champion"))
	send := func(route string, spot *engine.Spot) {
		state = get[live.State](t, s, "POST "+path+route, string(want.Must(json.Marshal(request{Revision: state.Revision, Spot: spot}))))
	}
	before := state.Cars // the person has pole position
	end := state.Form.Ends[slices.IndexFunc(state.Form.Ends, func(e live.End) bool { return e.Distance == before[1].Distance+1 })]
	send("/moves", &engine.Spot{Distance: end.Distance, Lane: end.Lane})
	want.Equal(t, "choosing, and the round last told", []any{state.Choosing, state.Turns[len(state.Turns)-1].Round}, []any{true, 1})
	var moved []int
	for seat, car := range state.Cars {
		if seat != 1 && car.Place != before[seat].Place {
			moved = append(moved, seat)
		}
	}
	send("/undo", nil)
	want.Above(t, "the cars that moved after the entry", len(moved), 0)
	want.Equal(t, "the cars to put back", state.PutBack, moved)
	send("/moves", &engine.Spot{Distance: end.Distance, Lane: end.Lane})
	send("/ready", nil)
	want.Equal(t, "choosing, and the round last told", []any{state.Choosing, state.Turns[len(state.Turns)-1].Round}, []any{false, 2})
}

func TestTheCoachRanksItsTipsByWhatTheyLose(t *testing.T) {
	for _, game := range []string{"heat", "formula"} {
		s := serving(t, t.TempDir(), "")
		path, state := started(t, s, orderFor(`"game": "`+game+`", "laps": 1, "seed": 4,`, "human", "racer", "racer"))
		for !state.Over {
			advice := get[coach.Advice](t, s, fmt.Sprintf("GET %s/advice?revision=%d", path, state.Revision), "")
			want.Equal(t, "what the recommendation loses", advice.Tips[0].Loss, coach.Worth{})
			losses := lists.Map(advice.Tips, func(tip coach.Tip) float64 { return tip.Loss.Places })
			want.Equal(t, "the losses", losses, slices.Sorted(slices.Values(losses)))
			want.Differ(t, "the reason for "+state.Decision.Choices[advice.Tips[0].Choice].Title(), advice.Tips[0].Reason, "")
			state = get[live.State](t, s, "POST "+path+"/moves", moveOf(&state, advice.Tips[0].Choice))
		}
		want.Below(t, "the error rate of one who follows it", get[[]live.Review](t, s, "GET "+path+"/review", "")[0].Rate, 0.1)
	}
}
