package terminal

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/play/season"
	"github.com/pitwall-rl/pitwall/internal/races/results"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// DriveSeason plays a season's races that are left, with the standings after each. It stops early if a person forfeits.
func (s *Session) DriveSeason(ctx context.Context, year *season.Season, open live.Opener) error {
	s.Save = func(path string, race *live.Race) error {
		if err := RoomFor(path, len(year.Fixtures)); err != nil {
			return err
		}
		if err := race.SaveAs(season.JournalOf(path, year.Next())); err != nil {
			return err
		}
		return year.SaveAs(path)
	}
	for !year.IsOver() {
		race, err := nextRace(ctx, year, open)
		if err != nil {
			return err
		}
		round := year.Summary().Races[year.Next()]
		fmt.Fprintf(s.out, "Race %d of %d: %s.\n", year.Next()+1, len(year.Fixtures), words.Plain(words.Joined(round.Title, round.About)))
		teller, err := s.Drive(race)
		if err == nil {
			err = year.Record(race)
		}
		if err != nil {
			return err
		}
		outcome, forfeits := race.Outcome()
		teller.PrintResult(s.out, results.Of(race.Series().Catalog(), outcome, race.Names, forfeits))
		if err := s.Review(); err != nil {
			return err
		}
		for seat, driver := range race.Drivers {
			if forfeits[seat] && driver == live.Human {
				return nil
			}
		}
		if table, err := year.Table(); err != nil {
			return err
		} else if !year.IsOver() {
			PrintStandings(s.out, table)
			fmt.Fprintln(s.out)
		}
	}
	return nil
}

// RoomFor refuses a path for a season, if a file is where the journal of one of its races would go.
func RoomFor(path string, races int) error {
	for race := range races {
		if journal := season.JournalOf(path, race); safefile.Exists(journal) {
			return input.Errorf("the file %s is in the way of a race of this season: pick another name", journal)
		}
	}
	return nil
}

func nextRace(ctx context.Context, year *season.Season, open live.Opener) (*live.Race, error) {
	plan, err := year.Plan()
	switch {
	case err != nil:
		return nil, err
	case year.HasBegun():
		return live.Resume(plan.Journal, open, func(series *env.Series) *env.Series { return series.WithContext(ctx) })
	}
	plan.Series = plan.Series.WithContext(ctx)
	return live.Start(plan, open)
}

// PrintStandings writes a season's table.
func PrintStandings(out io.Writer, t season.Table) {
	fmt.Fprintf(out, "\n%s, after %s of %d\n", words.Plain(t.Title), words.Counted(t.Next, "race"), len(t.Races))
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "place\tdriver\tpoints\tby race\tcards")
	for i, total := range t.Standings {
		scores := strings.Join(lists.Map(total.Scores, strconv.Itoa), " ")
		fmt.Fprintf(table, "%d\t%s\t%d\t%s\t%s\n", i+1, words.Plain(total.Name), total.Points, scores, words.Plain(strings.Join(total.Cards, ", ")))
	}
	_ = table.Flush() // a closed terminal shows in the reading
}
