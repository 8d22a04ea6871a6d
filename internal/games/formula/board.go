package formula

import (
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

var printing = adapter.Board{CarLength: 32, CarWidth: 14, Draw: drawToScale, Cards: ownCards}

func drawToScale(board engine.Document, lane float64) *drawing.Picture {
	p := painter{board: board.(*formula.Board), lane: lane, box: lane, size: 11}
	p.Picture = drawing.NewToScale(title(board), p.plan())
	p.paint()
	figures := p.figures()
	if p.board.Laps > 0 {
		figures += fmt.Sprintf(" Laps %d.", p.board.Laps)
	}
	p.Key = []string{
		figures,
		"The numbers in white discs are the grid, by the cars' numbers. The arrow shows the way. A lap is complete beyond the chequered line.",
		fmt.Sprintf("A red square is a corner. Its number is its safe speed in squares a turn, each of which is %d km/h.", formula.KMHPerSquare),
		"A car steps to a square that begins in the next row, in its own lane or one beside it. A long square is one step.",
		"P1 to P6 are the pits. S is a spin-off point: a car that spins goes to the one nearest its corner.",
		fmt.Sprintf("A fault from a pit card holds from the first turn that starts past the dashed line, after row %d.", p.board.FaultsFrom),
		"The numbers beside the road are the rows' numbers in Pitwall.",
	}
	return p.Picture
}

func ownCards(published, ruleset engine.Document, _ int) (cards []adapter.Card) {
	box, r := published.(*formula.Rules), ruleset.(*formula.Rules)
	return append(beyond(lists.Map(box.TacticCards, tacticCard), lists.Map(r.TacticCards, tacticCard)), beyond(lists.Map(box.PitCards, pitCard), lists.Map(r.PitCards, pitCard))...)
}

// beyond leaves out the copies that the box has.
func beyond(box, wanted []adapter.Card) (cards []adapter.Card) {
	for _, card := range wanted {
		for _, boxed := range box {
			if boxed.Name == card.Name && slices.Equal(boxed.Lines, card.Lines) {
				card.Copies -= boxed.Copies
			}
		}
		if card.Copies > 0 {
			cards = append(cards, card)
		}
	}
	return cards
}

func tacticCard(c formula.TacticCard) adapter.Card {
	card := adapter.Card{Kind: "Tactic card", Name: words.Spaced(c.ID), Copies: c.Copies}
	switch {
	case c.ExtraSquares > 0:
		card.Figure, card.Lines = fmt.Sprint("+", c.ExtraSquares), []string{fmt.Sprintf("After your move, go exactly %s further.", words.Counted(c.ExtraSquares, "square"))}
	case c.SpeedUpTo > 0:
		card.Lines = []string{fmt.Sprintf("After your move, raise your speed to at most %d (%d km/h).", c.SpeedUpTo, c.SpeedUpTo*formula.KMHPerSquare)}
	default:
		card.Lines = []string{"Play before your move. The corner that you take furthest over its speed is not checked."}
	}
	return card
}

func pitCard(c formula.PitCard) adapter.Card {
	lines := lists.NonZero(map[string]string{
		"special_tyres": "You are spared your next throw at a corner.",
		"faulty_tyres":  "From the faults line to the end of the lap, play no tactic card, and spin at any excess.",
		"brake_failure": "From the faults line to the end of the lap or a spin, you cannot slow down, and spin at 2 over.",
	}[c.ID])
	if c.Miss > 0 {
		lines = append(lines, "Miss "+words.Counted(c.Miss, "turn")+".")
	}
	if c.Start > 0 {
		lines = append(lines, fmt.Sprintf("Leave at a speed of at most %d (%d km/h).", c.Start, c.Start*formula.KMHPerSquare))
	}
	if c.ExtraTacticCard {
		lines = append(lines, "Take the top tactic card.")
	}
	return adapter.Card{Kind: "Pit card", Name: words.Spaced(c.ID), Lines: lists.Or(lines, "Leave in your next turn."), Copies: c.Copies}
}
