package heat

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

func newNarrator(bool) adapter.Narrator {
	return func(view engine.View, event engine.Event) adapter.Line {
		e := event.Detail.(heat.Event)
		return adapter.Line{Text: tell(view.(*heat.View), e), Spin: e.Kind == heat.Spun}
	}
}

var (
	cardVerbs = map[heat.EventKind]string{
		heat.Flipped: "flips %s", heat.Offered: "offers %s", heat.Dealt: "is dealt %s", heat.Drafted: "drafts %s", heat.Dropped: "cannot pay for %s, and flips in its place",
		heat.PlayedDirectly: "plays %s directly", heat.Scrapped: "scraps %s", heat.Relieved: "sheds %s", heat.Salvaged: "salvages %s",
		heat.Refreshed: "lays %s back on the deck", heat.GaveUp: "gives up %s",
	}
	moveVerbs = map[heat.Cause]string{
		heat.ByBoost: "boosts", heat.ByAdrenaline: "adds adrenaline's", heat.BySlipstream: "slipstreams", heat.ByAccelerate: "accelerates", heat.ByDraft: "drafts",
	}
)

// tell names spaces as the map numbers them. The events' own texts count distance on over the laps.
func tell(v *heat.View, e heat.Event) string {
	track, rules := v.Track(), v.Figures()
	spot := fmt.Sprint("space ", track.Space(e.To), [...]string{"", " (outside)"}[e.Lane&1])
	if format, ok := cardVerbs[e.Kind]; ok {
		return fmt.Sprintf(format, cardsText(rules, strings.Fields(e.Cards)))
	}
	switch e.Kind {
	case heat.Gridded:
		return fmt.Sprintf("starts %s on the grid, on %s", words.Ordinal(-2*e.To-1+e.Lane), spot)
	case heat.Played:
		return fmt.Sprintf("plays %s in gear %d", cardsText(rules, strings.Fields(e.Cards)), e.Gear)
	case heat.Cluttered:
		return "stalls with a cluttered hand, and drops to gear 1"
	case heat.Moved:
		return moveText(v, e, spot)
	case heat.Cornered:
		return fmt.Sprintf("takes %s (limit %d) at speed %d", cornerAt(track, e.To), e.Limit, e.Speed)
	case heat.Spun:
		if e.Count > 0 {
			return fmt.Sprintf("runs out of Heat, spins back to %s and takes %d Stress", spot, e.Count)
		}
		return "spins back to " + spot
	case heat.Discarded:
		return "discards " + words.Counted(e.Count, "card")
	case heat.Finished:
		return "finishes " + words.Ordinal(e.Place)
	case heat.WeatherTurned:
		return "has " + weatherText(e.Name, rules.Weather[e.Name])
	case heat.TokenLaid:
		return tokenTexts[e.Name].name + " at " + cornerAt(track, e.To)
	case heat.PressStand:
		return "has the press at " + cornerAt(track, e.To)
	case heat.Swapped:
		return fmt.Sprintf("swaps %s for %s", cardNamed(rules, e.Name).Title, cardNamed(rules, e.Cards).Title)
	}
	return e.String()
}

func moveText(v *heat.View, e heat.Event, spot string) string {
	text := fmt.Sprintf("%s %d to %s", cmp.Or(moveVerbs[e.By], "moves"), e.To-e.From, spot)
	switch {
	case e.To == e.From:
		text = "stays on " + spot
	case e.To < e.From:
		text = "goes back to " + spot
	case e.To >= v.Length() && e.From < v.Length():
		text += ", over the finish line"
	}
	if e.Short > 0 {
		text += fmt.Sprintf(", held back %d by traffic", e.Short)
	}
	return text
}
