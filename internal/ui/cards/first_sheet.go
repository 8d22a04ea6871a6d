package cards

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/ui/pdf"
)

func (p *firstPrinter) full() []string {
	w := p.words
	traffic := w.Traffic
	if slices.ContainsFunc(p.Cards, func(c engine.AutomaCard) bool { return c.Overtake }) {
		traffic += " With an OVERTAKE card it passes through them."
	}
	return []string{
		"Flip a card for the car. Its open move is the OPEN ROAD number that the car's counter points to.",
		w.Corner + " A corner beyond the finish of the race does not count.",
		"If the open move does not reach the corner, make it.",
		fmt.Sprintf("If it does, the corner move is the %s plus the card's figure, but no more than the open move. If that reaches the corner too, make it, "+
			"stopping just before a second corner. A SPIN card counts only here, on a move that would take the corner: %s instead.", w.Limit, w.Spin),
		fmt.Sprintf("If the corner move falls short, move on until exactly WAIT %ss lie between the car and the corner. It always moves at least 1.", w.Step),
		traffic,
		fmt.Sprintf("Set the counter by the %ss that the car has really moved. After a spin it is SLOW.", w.Step),
	}
}

func (p *firstPrinter) brief() []string {
	w := p.words
	return []string{
		"Flip a card. Open road: by the counter.",
		"Not reaching the next corner? Move that.",
		fmt.Sprintf("Else take %s ± the figure, at most the open move. Reaches the corner? Move that, or SPIN. Never two corners.", w.Limit),
		fmt.Sprintf("Else stop with WAIT %ss left before the corner. Move at least 1.", w.Step),
		w.ShortTraffic + " Set the counter; SLOW after a spin.",
	}
}

// example works three turns with the deck's own figures.
func (p *firstPrinter) example() (card int, turns []string) {
	card = slices.IndexFunc(p.Cards, func(c engine.AutomaCard) bool { return !c.Spin })
	for i, c := range p.Cards[:len(p.Cards)*2/3] {
		if !c.Spin {
			card = i
		}
	}
	c, w := &p.Cards[card], p.words
	open := c.Open(engine.Steady)
	limit := max(1, 1-int(c.Corner), min(3, open-1-int(c.Corner)))
	through := min(open, limit+int(c.Corner))
	for _, corner := range slices.Compact([]int{open + 3, open, max(1, through-1)}) {
		moved, _ := c.Move(engine.Steady, engine.Approach{Corner: corner, Second: engine.NoCorner, Limit: limit})
		why := fmt.Sprintf("The open move of %d does not reach it", open)
		if open >= corner {
			why = fmt.Sprintf("The open move would reach it, so the corner move counts: %d %s, at most %d, is %d. That ", limit, signed(c.Corner), open, through)
			if through >= corner {
				why += "takes the corner"
			} else {
				why += fmt.Sprint("falls short, and WAIT is ", c.Wait)
			}
		}
		turns = append(turns, fmt.Sprintf("A corner with %s %d is %d away. %s. The car moves %d, and its counter is then %s.",
			w.Limit, limit, corner, why, moved, paces[p.Counter.After(moved)]))
	}
	return card, turns
}

func (p *firstPrinter) ruleSheet() {
	y, width := p.startSheet()
	pageWidth, pageHeight := p.GetPageSize()
	counter := p.counter()
	y = p.section(y, "Set-up")
	y = p.Paragraph(margin, y, width, textSize, leading, fmt.Sprintf("Shuffle the %d cards, and again whenever they run out. One deck drives any number of cars. %s "+
		"Give each a marker on the reference card: that is its counter. It starts on SLOW. A move of %s is SLOW, %s STEADY and %s FAST.",
		len(p.Cards), p.words.SetUp, counter[0], counter[1], counter[2]))
	y = p.section(y, "A car's turn")
	y = p.steps(margin, y, width, textSize, leading, p.full())
	if len(p.words.Boards) > 0 {
		y = p.Paragraph(margin, y, width, textSize, leading, "The corners' rows from the grid, with their safe speeds. "+pdf.OneLine(strings.Join(p.words.Boards, " ")))
	}

	card, turns := p.example()
	y = p.section(y, "A worked example")
	p.SetLineWidth(0.15)
	p.RoundedRect(margin, y, cardWidth, cardHeight, 3, "1234", "D")
	p.card(margin, y, card)
	x := margin + cardWidth + 6
	y = p.Paragraph(x, y, pageWidth-margin-x, textSize, leading, fmt.Sprintf("A car's counter is STEADY, and it flips card %d. What it does depends on the road ahead.", card+1))
	p.steps(x, y+2, pageWidth-margin-x, textSize, leading, turns)

	p.Ruler(x, pageHeight-margin-5, pageWidth-margin-x)
}
