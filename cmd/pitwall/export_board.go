package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/ui/board"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// carSize reads one such as 30x15. None is the game's own.
func carSize(text string) (length, width float64, err error) {
	const least, most = 5, 120
	if text == "" {
		return 0, 0, nil
	}
	sides := strings.FieldsFunc(strings.TrimSuffix(strings.ToLower(text), "mm"), func(r rune) bool { return strings.ContainsRune("x× ", r) })
	if len(sides) == 2 {
		length, _ = strconv.ParseFloat(sides[0], 64) // no number is out of range
		width, _ = strconv.ParseFloat(sides[1], 64)
	}
	if !(least <= width && width <= length && length <= most) {
		return 0, 0, input.Errorf("--car-size takes a car's length and then its width, each %d to %d mm, as in 30x15, not %q", least, most, text)
	}
	return length, width, nil
}

func (a *app) exportBoard(cmd *cobra.Command, f *exportFlags) (err error) {
	for _, flag := range []string{"driver", "level", "races", "season", "laps"} {
		if cmd.Flags().Changed(flag) {
			return input.Errorf("a board has no --%s", flag)
		}
	}
	paper := suggest.Index(f.paper, board.Papers)
	if paper < 0 {
		return input.Bad(suggest.Unknown("paper", f.paper, board.Papers))
	}
	options := board.Options{Paper: board.Papers[paper], Cars: int(f.cars)}
	if options.CarLength, options.CarWidth, err = carSize(f.carSize); err != nil {
		return err
	}
	if f.out == "" || len(f.given.Circuits) == 0 {
		return input.Errorf("a board needs --circuit, and --out with a file, as in --circuit mine.yaml --out board.pdf")
	}
	if err := (output{f.out, ".pdf", f.force}).mayWrite(f.inputs()); err != nil {
		return err
	}
	series, _, err := a.open(&f.raceFlags, engine.DefaultCars, nil)
	if err != nil {
		return err
	}
	if catalog := series.Catalog(); len(catalog.Circuits()) > 1 || len(catalog.Rules()) > 1 {
		return input.Errorf("a board is of one circuit and one ruleset: export each by itself")
	}
	printed, err := board.Print(series.Catalog(), options)
	if err == nil {
		err = safefile.Write(f.out, printed.PDF)
	}
	if err != nil {
		return err
	}
	result := struct {
		Files []string `json:"files"`
		*board.Result
	}{[]string{f.out}, printed}
	return a.report(result, func(w io.Writer) {
		fmt.Fprintf(w, "Wrote %s: a board of %.0f by %.0f cm, on %s", words.Plain(f.out), float64(printed.Width)/10, float64(printed.Height)/10, words.Counted(printed.Sheets, "sheet"))
		if printed.Cards > 0 {
			fmt.Fprint(w, ", and ", words.Counted(printed.Cards, "card"))
		}
		fmt.Fprintln(w, ". Print it at actual size.")
	})
}
