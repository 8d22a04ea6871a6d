package formula

import (
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/generate"
)

// bends are corners, in rows of four lanes with the inside first. A digit is
// what a square adds to the corner's speed. Each can be entered from, and left
// for, the middle two lanes.
var bends = [][]string{
	{"0112", "^..."},         // the inside is a square shorter
	{"0111"},                 // a kink
	{"0#12", "^#.."},         // an island parts the slow, short way from the fast one
	{".#..", "0#12", "^#.."}, // a longer island
	{"#01#", "#^.#"},         // the road narrows to two
	{"0012", "^^..", "^..."}, // a long bend
	{"0#..", "^#1.", "^..2"}, // a staggered one
	{"01..", "^...", "..10"}, // an ess
}

// randomBoard lays corners and straights between the two ends of a pit straight like the classic board's.
func randomBoard(id string, d *generate.Dice) engine.Document {
	const (
		wide, road       = "......", "#....#"
		gridRows, pitRun = 5, 5
		shortestStraight = 3
	)
	b := &formula.Board{ID: id, Rows: slices.Repeat([]string{wide}, gridRows), Grid: []int{5, 4, 3, 2, 1, 0}}
	length := d.Between(50, 74)
	corners := make([][]string, d.Between(length/12, length/9))
	weights, spare, slowest := make([]int, len(corners)+1), length-gridRows-pitRun-shortestStraight*(len(corners)+1), d.IntN(len(corners))
	for i := range corners {
		speed := generate.Pick(d, 2, 2, 3, 3, 3, 4, 4, 5)
		if i == slowest {
			speed = min(speed, 3)
		}
		corners[i] = bend(generate.Pick(d, bends...), speed, d.OneIn(3))
		spare, weights[i] = spare-len(corners[i]), d.Between(1, 5)
	}
	weights[len(corners)] = 1
	weights[d.Between(1, len(corners)-1)] += 6
	for i, rows := range generate.Split(spare, weights) {
		straight := slices.Repeat([]string{road}, shortestStraight+rows)
		if narrow := generate.Pick(d, road, "##...#", "#...##"); rows > 1 {
			copy(straight[1:], slices.Repeat([]string{narrow}, len(straight)-2))
		}
		if b.Rows = append(b.Rows, straight...); i < len(corners) {
			b.SpinPoints = append(b.SpinPoints, len(b.Rows)+len(corners[i])-1)
			b.Rows = append(b.Rows, corners[i]...)
		}
	}
	b.Rows = append(b.Rows, slices.Repeat([]string{wide}, pitRun)...)
	b.Pits, b.FaultsFrom = []int{2, 1, 0, length - 1, length - 2, length - 3}, b.SpinPoints[(len(corners)-1)/2]+2
	return b
}

// bend writes a corner's rows for a board of six lanes.
func bend(template []string, speed int, mirrored bool) (rows []string) {
	for _, row := range template {
		lanes := []rune(strings.Map(func(r rune) rune {
			if r >= '0' && r <= '9' {
				return r + rune(speed)
			}
			return r
		}, row))
		if mirrored {
			slices.Reverse(lanes)
		}
		rows = append(rows, "#"+string(lanes)+"#")
	}
	return rows
}
