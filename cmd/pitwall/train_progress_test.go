package main

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
	"github.com/pitwall-rl/pitwall/train"
)

func TestARunShowsItsFiguresDuringAnUpdateOfASecondOrTwo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			run   train.Options
			shown string
		)
		followRun(&run, func(_ float64, detail func() string) { shown = detail() })
		halfway := train.Progress{Steps: 2_000_000, Seconds: 20, Spent: 0.5}
		ended := train.Progress{Steps: 4_000_000, Seconds: 40, Spent: 1}

		run.Busy(halfway, "setting up", 0.1)
		want.Equal(t, "before the first update", shown, "setting up, 10%")

		run.Progress(halfway)
		time.Sleep(2 * time.Second)
		run.Busy(halfway, "collecting a rollout", 0.4)
		want.Equal(t, "soon after an update", shown, "2.0M steps, 100k/s")

		time.Sleep(time.Minute)
		run.Busy(halfway, "collecting a rollout", 0.9)
		want.Equal(t, "in a long update", shown, "collecting a rollout, 90%")

		run.Progress(ended)
		run.Busy(ended, "scoring", 0.2)
		want.Equal(t, "after the last update", shown, "scoring, 20%")

		run.Progress(halfway)
		run.Busy(train.Progress{}, "setting up", 0)
		want.Equal(t, "in a sweep's next run", shown, "setting up, 0%")
	})
}
