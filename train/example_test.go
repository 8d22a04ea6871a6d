package train_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/pitwall-rl/pitwall/train"
)

func ExampleRun() {
	recipe, err := train.DefaultRecipe("heat")
	if err != nil {
		log.Fatal(err)
	}
	recipe.Time, recipe.Steps, recipe.Threads = 0, 16384, 1
	recipe.Score.Races, recipe.Score.FinalRaces = 6, 0

	dir, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	result, err := train.Run(context.Background(), recipe, train.Options{Dir: dir})
	fmt.Println(result.Steps, filepath.Base(result.Checkpoint), err, os.RemoveAll(dir))
	// Output: 16384 latest.safetensors <nil> <nil>
}
