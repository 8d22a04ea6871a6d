package balance_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/pitwall-rl/pitwall/train/balance"
)

func ExampleRun() {
	study := balance.NewStudy()
	study.Variants = []balance.Variant{{Name: "house rules", Rules: "summary"}}
	study.Budget.Races, study.Budget.LadderRaces, study.Budget.Trainings = 100, 100, 0

	dir, err := os.MkdirTemp("", "study")
	if err == nil {
		err = balance.Prepare(study, dir, false)
	}
	if err != nil {
		log.Fatal(err)
	}
	results, err := balance.Run(context.Background(), dir, balance.Options{})
	if err := errors.Join(err, os.RemoveAll(dir)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(results.Variants[1].Name)
	// Output: house rules
}
