// Package coach tells a person what the champion makes of a decision, and of a whole race.
//
// It tries a choice in many redraws of all that the seat cannot see, with the champion driving every
// car up to the seat's next turn, and takes the champion's value there. Every choice meets the same
// redraws, so that luck cancels. It then turns a difference in value into spaces and places.
package coach

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// mostTips is how many of the champion's likeliest choices are tried.
const mostTips = 4

// A Coach sees only a seat's view. It is not safe for concurrent use.
type Coach struct {
	game     *adapter.Game
	champion *trained.Player
	reward   env.Reward // that the champion's values are in
	worlds   []engine.Race
}

// New returns a coach for the races of a series.
func New(series *env.Series) (*Coach, error) {
	weights, series, err := trained.Load(series, trained.Champion)
	if err != nil {
		return nil, err
	}
	c := &Coach{game: games.Of(series.Catalog().Game()), champion: trained.NewPlayer(series, weights.Weights), worlds: series.Catalog().NewRaces(trained.Batch)}
	recipe, err := yamlfile.Parse("the champion's recipe", []byte(weights.Recipe))
	if err == nil {
		err = recipe.Take("reward", &c.reward)
	}
	return c, err
}

// Advice is what the coach makes of a decision.
type Advice struct {
	// Place is the one to expect after the recommendation, among rivals as good as the champion.
	Place float64 `json:"place"`
	// Tips has the recommendation, and then the other choices from the best down.
	Tips []Tip `json:"tips"`
}

// A Tip is one choice, by its index in the decision.
type Tip struct {
	Choice int    `json:"choice"`
	Reason string `json:"reason"`
	// Loss is what it gives away against the recommendation. It is zero unless it stands clear of the noise.
	Loss Worth `json:"loss"`
}

// Advise weighs the champion's likeliest choices, and another if also is its index.
func (c *Coach) Advise(view engine.View, choices []display.Choice, also int) (Advice, error) {
	order, err := c.rank(view, choices)
	if err != nil {
		return Advice{}, err
	}
	order = order[:min(len(order), mostTips)]
	candidates := len(order)
	if also >= 0 && also < len(choices) && !slices.Contains(order, also) {
		order = append(order, also)
	}
	trials, best := make([]*trial, len(order)), 0
	for i, choice := range order {
		if trials[i], err = c.try(view, &choices[choice]); err != nil {
			return Advice{}, err
		}
		// Among choices that the trials cannot tell apart, the champion's own judgement is the better guide.
		if i < candidates && trials[i].lead(trials[0]) > trials[best].lead(trials[0]) {
			best = i
		}
	}
	advice := Advice{Place: trials[best].odds.place(0)}
	for i, t := range trials {
		advice.Tips = append(advice.Tips, Tip{order[i], c.reason(view, t), trials[best].loss(t)})
	}
	if trials[best].choice.Risk == engine.Certain && slices.ContainsFunc(choices, func(other display.Choice) bool { return other.Risk != engine.Certain }) {
		advice.Tips[best].Reason += ": that costs less than braking"
	}
	advice.Tips[0], advice.Tips[best] = advice.Tips[best], advice.Tips[0]
	slices.SortStableFunc(advice.Tips, func(a, b Tip) int {
		return cmp.Or(cmp.Compare(a.Loss.Places, b.Loss.Places), cmp.Compare(a.Loss.Spaces, b.Loss.Spaces))
	})
	return advice, nil
}

// rank lists the indexes of some choices: the champion's own, and then the others from its likeliest down.
func (c *Coach) rank(view engine.View, choices []display.Choice) (order []int, err error) {
	race, liking, isOwn := c.worlds[0], make([]float64, len(choices)), make([]bool, len(choices))
	known := map[string]trained.Advice{} // by the steps made so far
	for i := range choices {
		steps := choices[i].Steps()
		order, liking[i], isOwn[i] = append(order, i), 1, true
		for n, a := range steps {
			key := fmt.Sprint(steps[:n])
			advice, ok := known[key]
			if !ok {
				view.Imagine(race, 0)
				if err := stepAll(race, steps[:n]); err != nil {
					return nil, err
				}
				if advice, err = c.champion.Advise(race.View(view.Seat())); err != nil {
					return nil, err
				}
				advice.Legal, advice.Chances = slices.Clone(advice.Legal), slices.Clone(advice.Chances)
				known[key] = advice
			}
			liking[i] *= float64(advice.Chances[slices.Index(advice.Legal, a)])
			isOwn[i] = isOwn[i] && advice.Legal[nn.Likeliest(advice.Chances)] == a
		}
	}
	liking[slices.Index(isOwn, true)] = math.Inf(1)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(liking[b], liking[a]) })
	return order, nil
}

// reason keeps the remarks that hold in most worlds of a trial, each in its commonest form.
func (c *Coach) reason(view engine.View, t *trial) string {
	var topics, parts []string
	texts := map[string][]string{}
	for _, events := range t.events {
		for _, remark := range c.game.Explain(view, t.choice, events) {
			if texts[remark.Topic] == nil {
				topics = append(topics, remark.Topic)
			}
			texts[remark.Topic] = append(texts[remark.Topic], remark.Text)
		}
	}
	for _, topic := range topics {
		counts, commonest := map[string]int{}, ""
		for _, text := range texts[topic] {
			if counts[text]++; counts[text] > counts[commonest] {
				commonest = text
			}
		}
		switch worlds := len(t.events); {
		case counts[commonest] == worlds:
			parts = append(parts, commonest)
		case 2*len(texts[topic]) > worlds:
			parts = append(parts, "probably "+commonest)
		}
	}
	return cmp.Or(words.Listed(parts...), t.choice.Note)
}
