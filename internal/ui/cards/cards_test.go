package cards

import (
	"bytes"
	"compress/zlib"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// A word is a run of text on a page, in millimetres from its bottom left.
type word struct {
	x, y float64
	text string
}

var (
	streams = regexp.MustCompile(`(?s)stream\n(.*?)\nendstream`)
	shown   = regexp.MustCompile(`(?s)BT ([\d.]+) ([\d.]+) Td \(((?:\\.|[^\\)])*)\) ?Tj`)
	escapes = strings.NewReplacer(`\\`, `\`, `\(`, `(`, `\)`, `)`, `\r`, "\r")
	sizes   = map[string][2]float64{"A4": {210, 297}, "Letter": {215.9, 279.4}}
)

func pagesOf(pdf []byte) (pages [][]word) {
	const mm = 25.4 / 72
	for _, stream := range streams.FindAllSubmatch(pdf, -1) {
		inflater, err := zlib.NewReader(bytes.NewReader(stream[1]))
		if err != nil {
			continue
		}
		var page []word
		for _, m := range shown.FindAllSubmatch(want.Must(io.ReadAll(inflater)), -1) {
			text := want.Must(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder().String(escapes.Replace(string(m[3]))))
			page = append(page, word{mm * want.Must(strconv.ParseFloat(string(m[1]), 64)), mm * want.Must(strconv.ParseFloat(string(m[2]), 64)), text})
		}
		if len(page) > 0 {
			pages = append(pages, page)
		}
	}
	return pages
}

func textOf(words []word) (text string) {
	for _, w := range words {
		text += w.text + " "
	}
	return text
}

// cut parts the sheets into cards of 63 by 88 mm, and reads each.
func cut(sheets [][]word, paper string) (faces []string) {
	for _, sheet := range sheets {
		var cards [9][]word
		for _, w := range sheet {
			column, row := math.Floor((w.x-(sizes[paper][0]-189)/2)/63), math.Floor(((sizes[paper][1]+264)/2-w.y)/88)
			cards[int(3*row+column)] = append(cards[int(3*row+column)], w)
		}
		for _, card := range cards {
			if len(card) > 0 {
				faces = append(faces, textOf(card))
			}
		}
	}
	return faces
}

func TestANameIsPrintedAsText(t *testing.T) {
	file := want.Must(automa.Load("heat", "v1-1"))
	file.Name = "Löwe) Tj\n\\("
	pages := pagesOf(want.Must(PDF(file, want.Must(env.Open(env.Spec{})).Catalog(), "A4")))
	want.Equal(t, "the title", pages[0][0].text, `Heat automa: Löwe) Tj \(`)
}

// The embedded font has Hebrew, so that this needs none installed.
func TestANameInAnotherScriptIsDrawnOrRefused(t *testing.T) {
	file, catalog := want.Must(automa.Load("heat", "v1-1")), want.Must(env.Open(env.Spec{})).Catalog()
	glyphs := func(name string) int {
		file.Name = name
		sheet := streams.FindSubmatch(want.Must(PDF(file, catalog, "A4")))[1]
		return bytes.Count(want.Must(io.ReadAll(want.Must(zlib.NewReader(bytes.NewReader(sheet))))), []byte("\nf\n"))
	}
	want.Equal(t, "glyphs that two more letters add to the title and the sample card", glyphs("שלום")-glyphs("של"), 4)
	file.Name = "Spa \ufdd0" // a noncharacter, which no font has
	_, err := PDF(file, catalog, "A4")
	want.Error(t, err, "no font on this computer can print", "U+FDD0")
}
