package terminal

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// ErrPaused is the error when people leave a race that is saved.
var ErrPaused = errors.New("the race is saved, to be resumed")

const commands = `Type a choice's number or its words, or:
  hint [N]    the coach's advice, and what choice N would lose
  deck        your deck and your discards
  cars        where every car stands, and its upgrades
  help        the weather, the event, and what the symbols on your cards mean
  undo        take back your last choice, unless it revealed a card or a die
  save FILE   keep the race in a file, from now on
  quit        leave: a saved race can be resumed, and any other is forfeited
`

// A Session lets people drive by typing. Several can share one terminal, and take turns to look.
type Session struct {
	in  *bufio.Scanner
	out io.Writer
	// InMiles tells speeds in mph.
	InMiles bool
	// Save, if set, takes the place of saving the race by itself.
	Save func(path string, race *live.Race) error

	race   *live.Race
	teller *Teller
	// The story is told up to a turn, and so many bytes of that one's text.
	turn, bytes int
}

// NewSession returns one that reads what is typed, and writes the race.
func NewSession(in io.Reader, out io.Writer) *Session {
	return &Session{in: bufio.NewScanner(in), out: out}
}

// Drive plays a race to its end, and returns its teller.
func (s *Session) Drive(race *live.Race) (teller *Teller, err error) {
	s.race, s.teller, s.turn, s.bytes = race, NewTeller(s.out, race.Series().Catalog(), &race.Setup, race.Names), 0, 0
	if s.InMiles {
		err = race.TellInMiles()
	}
	for err = cmp.Or(err, race.Refresh()); err == nil && !race.IsOver(); {
		s.catchUp()
		s.teller.EndLine()
		err = s.decide()
	}
	if err == nil {
		s.catchUp()
	}
	return s.teller, err
}

// catchUp tells what is new in the story.
func (s *Session) catchUp() {
	story := s.race.Story()
	for i := s.turn; i < len(story); i++ {
		if i > s.turn {
			s.bytes = 0
		}
		if text := strings.TrimPrefix(story[i].Text[s.bytes:], "; "); text != "" {
			s.teller.tell(story[i].Round, story[i].Seat, text)
		}
		s.turn, s.bytes = i, len(story[i].Text)
	}
}

// decide shows a decision, and takes commands until one changes the race.
func (s *Session) decide() error {
	state := s.race.State()
	s.show(&state)
	for {
		fmt.Fprint(s.out, "> ")
		err := progress.UntilDone(s.race.Series().Context(), func() error {
			if s.in.Scan() {
				return nil
			}
			return cmp.Or(s.in.Err(), errors.New("the input ended before the race did"))
		})
		if err != nil {
			fmt.Fprintln(s.out)
			return err
		}
		changed, err := s.obey(strings.TrimSpace(s.in.Text()), &state)
		if input.IsBad(err) {
			fmt.Fprintln(s.out, words.Capital(words.Plain(err.Error()))+".")
		} else if changed || err != nil {
			return err
		}
	}
}

func (s *Session) obey(typed string, state *live.State) (changed bool, err error) {
	choices := state.Decision.Choices
	command, rest, _ := strings.Cut(typed, " ")
	switch rest = strings.TrimSpace(rest); strings.ToLower(command) {
	case "quit", "q":
		if s.race.Journal() != "" {
			return false, ErrPaused
		}
		return true, s.race.Forfeit(s.race.Revision())
	case "hint", "?":
		return false, s.hint(choices, meant(rest, choices))
	case "undo":
		return true, s.undo()
	case "save":
		return false, s.save(rest)
	case "deck", "discards":
		s.showPiles(state)
	case "cars":
		s.showCars(state)
	case "help":
		fmt.Fprint(s.out, strings.Join(lists.Map(slices.Concat(state.Notes, state.Help), func(line string) string { return words.Plain(line) + "\n" }), ""), commands)
	default:
		if i := meant(typed, choices); i >= 0 {
			return true, s.race.Play(s.race.Revision(), choices[i].Steps()...)
		}
		fmt.Fprintf(s.out, "Type a number from 1 to %d, a choice's words, or hint, deck, cars, undo, save, help or quit.\n", len(choices))
	}
	return false, nil
}

func (s *Session) undo() error {
	if err := s.race.Undo(s.race.Revision()); err != nil {
		return err
	}
	story := s.race.Story()
	s.turn, s.bytes = len(story)-1, len(story[len(story)-1].Text)
	fmt.Fprint(s.out, "That choice is taken back.")
	return nil
}

func (s *Session) save(path string) (err error) {
	switch path = strings.Trim(path, `"'`); {
	case s.race.Journal() != "":
		return input.Errorf("every move is being saved already")
	case path == "":
		return input.Errorf("name a file, as in: save monday")
	case safefile.Exists(path):
		return input.Errorf("the file %s exists already: pick another name", path)
	case s.Save != nil:
		err = s.Save(path, s.race)
	default:
		err = s.race.SaveAs(path)
	}
	if err == nil {
		fmt.Fprintf(s.out, "Saved, with every move from now on. After quit, go on with --resume %s\n", words.Plain(path))
	}
	return input.Bad(err) // a file that cannot be written must not end the race
}

// meant finds a choice by its number, or by its words in any order. Two or more cards need no verb.
func meant(typed string, choices []display.Choice) int {
	if n, err := strconv.Atoi(typed); err == nil && n >= 1 && n <= len(choices) {
		return n - 1
	}
	plain := strings.NewReplacer(",", " ", ":", " ", " and ", " ", "stress", "s")
	sorted := func(text string) []string {
		return slices.Sorted(strings.FieldsSeq(plain.Replace(strings.ToLower(text))))
	}
	given := sorted(typed)
	return slices.IndexFunc(choices, func(c display.Choice) bool {
		return slices.Equal(given, sorted(c.Text)) || slices.Equal(given, sorted(c.Title())) || c.ByCards && len(given) > 1 && slices.Equal(given, sorted(strings.Join(c.Cards, " ")))
	})
}
