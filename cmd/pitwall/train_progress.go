package main

import (
	"fmt"
	"time"

	"github.com/pitwall-rl/pitwall/train"
)

// followRun has a run show its figures, and what it is busy with when they are slow to change.
func followRun(o *train.Options, show func(spent float64, detail func() string)) {
	var updated time.Time
	figures := func(p train.Progress) { show(p.Spent, func() string { return progressText(p) }) }
	o.Progress = func(p train.Progress) {
		updated = time.Now()
		figures(p)
	}
	o.Busy = func(p train.Progress, what string, share float64) {
		// An update's figures stay up long enough for a plain line to have them.
		if p.Steps > 0 && p.Spent < 1 && time.Since(updated) <= linesInterval {
			figures(p)
			return
		}
		show(p.Spent, func() string { return fmt.Sprintf("%s, %.0f%%", what, 100*share) })
	}
}

func progressText(p train.Progress) string {
	text := fmt.Sprintf("%.1fM steps, %.0fk/s", float64(p.Steps)/1e6, float64(p.Steps)/p.Seconds/1e3)
	if p.Stage > 0 {
		text = fmt.Sprintf("stage %d, %s", p.Stage, text)
	}
	for _, v := range p.Scores {
		if v.Cars == 1 {
			text += fmt.Sprintf(", %.1f alone", v.MeanRounds)
		} else {
			text += fmt.Sprintf(", %.0f%% v %s", 100*v.WinRate, v.Against)
		}
	}
	return text
}
