package cards

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/pdf"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// turn has the steps of the rule sheet, and the same in brief for the reference card.
func (p *deckPrinter) turn() []adapter.TurnStep {
	w, launch, reserve, limits := p.words, "", "", ""
	has := func(figure func(automa.Card) int8) bool {
		return slices.ContainsFunc(p.file.Circuits, func(c automa.Card) bool { return figure(c) > 0 })
	}
	if has(func(c automa.Card) int8 { return c.Launch }) {
		launch = " In round 1 the base is LAUNCH, or SPEED if that applies and is less."
	}
	if has(func(c automa.Card) int8 { return c.Start + c.Second }) {
		limits = " " + w.Standstill + " it moves at most START, and otherwise in round 2 at most SECOND."
	}
	if p.file.Reserve > 0 {
		reserve = " Before its last lap it never goes below RESERVE, except on a row with a !."
	}
	return []adapter.TurnStep{{
		Title: "Base",
		Full: "Find the car's next corner on the circuit card. " + w.Distance + " If that is ZONE or less, the car is cornering, and its base is SPEED. " +
			"Otherwise its base is PACE; LAST with a lap or less to go; and SPRINT if no corner is left before the finish." + launch,
		Brief: "Within ZONE: SPEED. Else PACE, LAST or SPRINT." + strings.Replace(launch, ", or SPEED if that applies and is less", "", 1),
	}, {
		Title: "Card",
		Full:  "Read the car's row of this round's card: under CORNER if it is cornering, and otherwise under STRAIGHT.",
		Brief: "Its row, under CORNER or STRAIGHT.",
	}, {
		Title: words.Capital(w.Gauge),
		Full: fmt.Sprintf("It pays the %s on a solid disc, and regains that in an open square, up to FULL.%s If it cannot pay, it regains LIFT instead, and the card's figure counts as 0. "+
			"If it cannot pay for a corner with a !, it regains LIFT and spins: %s.", w.Gauge, reserve, w.Spin),
		Brief: "Pay or regain. Cannot pay: regain LIFT, and the figure is 0; on a !, spin.",
	}, {
		Title: "Move",
		Full: "It moves its base plus the figure, and at least 1." + limits + " If it is not cornering, the next corner is barred, and it stops short of that. " +
			"If it is, the corner after is barred, unless a LINK arrow leads on to that one.",
		Brief: "Base + figure. Stop short of a barred corner.",
	}, w.Traffic, w.Afterwards}
}

// example works a turn with the deck's own figures.
func (p *deckPrinter) example() (card int, text string) {
	c := &p.file.Circuits[0]
	first := c.Corners[0]
	for card = engine.SpareCards; card < engine.DeckCards-engine.SpareCards-1 && p.file.Moves[engine.MoveOn(card, 0)].CornerCost <= 0; {
		card++
	}
	move, base, corner := p.file.Moves[engine.MoveOn(card, 0)], int(first.Speed), "the first corner"
	if c.Relative {
		const limit = 4
		base, corner = base+limit, fmt.Sprintf("a corner with %s %d", p.words.Limit, limit)
	}
	text = fmt.Sprintf("On %s, car 1 stands right before %s, so it is cornering, with a base of %d. Card %d gives it %s, so it moves %d",
		pdf.OneLine(c.Circuit), corner, base, card+1, signed(move.Corner), max(1, base+int(move.Corner)))
	if move.CornerCost <= 0 {
		return card, text + "."
	}
	otherwise := fmt.Sprint("move ", max(1, base))
	if move.Risk {
		otherwise = "spin"
	}
	return card, text + fmt.Sprintf(" and pays %d %s. With too little %[2]s it would regain %d and %s.", move.CornerCost, p.words.Gauge, c.Lift, otherwise)
}

func (p *deckPrinter) ruleSheet() {
	y, width := p.startSheet()
	_, pageHeight := p.GetPageSize()
	y = p.Paragraph(margin, p.section(y, "Set-up"), width, textSize, leading, fmt.Sprintf("Take the card for your circuit and level, and leave out the cards that it names. "+
		"Number the automa's cars from 1; a ninth reads row 1. Put each car's marker on the tracker, at FULL. "+
		"In each round flip one card for all of them, and shuffle when the cards run out. %s", p.words.Cars))
	y = p.steps(margin, p.section(y, "A car's turn"), width, textSize, leading, lists.Map(p.turn(), func(s adapter.TurnStep) string { return s.Title + ". " + s.Full }))

	y += 3
	card, example := p.example()
	p.SetLineWidth(0.15)
	p.RoundedRect(margin, y, cardWidth, cardHeight, 3, "1234", "D")
	p.card(margin, y, card)
	x, narrow := margin+cardWidth+6, width-cardWidth-6
	printing := [2]string{"Printing", "The last page has the backs: print it on the back of each sheet of cards."}
	for _, note := range slices.Concat([][2]string{{"A worked example", example}}, p.words.Notes, [][2]string{printing}) {
		p.TextLine(x, y, narrow, 5, bold, 10.5, "L", note[0])
		y = p.Paragraph(x, y+5.5, narrow, textSize, leading, note[1]) + 2.5
	}
	p.Ruler(x, pageHeight-margin-5, narrow)
}
