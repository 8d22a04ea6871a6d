package main

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// warnOutOfRange tells of each network among some drivers that never trained on such races, and how to adapt it.
func (a *app) warnOutOfRange(series *env.Series, given env.Spec, drivers []string) {
	const mostGaps = 3
	var seen []string
	for _, driver := range drivers {
		name := drivername.Parse(driver)
		if !name.HasNetwork() || slices.Contains(seen, name.Source) {
			continue
		}
		seen = append(seen, name.Source)
		c, _, err := trained.Load(series, name.Source)
		if err != nil || c.TrainedOn == nil { // opening the driver has reported any error
			continue
		}
		gaps, err := c.TrainedOn.Outside(series)
		if err != nil || len(gaps) == 0 {
			continue
		}
		if len(gaps) > mostGaps {
			gaps = append(gaps[:mostGaps], fmt.Sprint("and ", len(gaps)-mostGaps, " more"))
		}
		fmt.Fprintln(a.stderr, "pitwall:", words.Plain(fmt.Sprintf("%s did not train on such races, and may drive badly: %s.", name.Source, strings.Join(gaps, "; "))))
		if series.RefuseHeldOut() == nil {
			adapt := slices.Concat([]string{"train", "--from", name.Source}, flagsOf(given), []string{"--time", "2m"})
			fmt.Fprintln(a.stderr, "To adapt it:", words.Plain(commandLine(adapt...)))
		}
	}
}

// flagsOf returns the flags that describe a spec of one field size.
func flagsOf(spec env.Spec) (flags []string) {
	for field, value := range reflect.ValueOf(spec).Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("flag"), ",")
		if name == "" || value.IsZero() {
			continue
		}
		values := []reflect.Value{value}
		if value.Kind() == reflect.Slice {
			values = nil
			for _, item := range value.Seq2() {
				values = append(values, item)
			}
		}
		for _, v := range values {
			if v.Kind() == reflect.Bool {
				flags = append(flags, fmt.Sprint("--", name, "=", v))
			} else {
				flags = append(flags, "--"+name, v.String())
			}
		}
	}
	if spec.Laps > 0 {
		flags = append(flags, "--laps", strconv.Itoa(spec.Laps))
	}
	return append(flags, "--cars", strconv.Itoa(spec.Cars[0]))
}
