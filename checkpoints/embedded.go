//go:build !js

package checkpoints

import "embed"

//go:embed *.safetensors
var champions embed.FS

func readChampion(file string) ([]byte, error) { return champions.ReadFile(file) }
