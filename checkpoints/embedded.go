//go:build !js

package checkpoints

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
)

//go:embed *.safetensors
var champions embed.FS

func readChampion(file string) ([]byte, error) { return champions.ReadFile(file) }

// Pinned returns the checkpoint file that ships with a SHA-256, whatever it is called. The benchmark names its
// networks so. When a new champion replaces one of those, keep the old file in this folder under another name.
func Pinned(digest string) ([]byte, error) {
	names, _ := fs.Glob(champions, "*.safetensors") // the pattern is sound
	for _, name := range names {
		if data, err := champions.ReadFile(name); err != nil || fmt.Sprintf("%x", sha256.Sum256(data)) == digest {
			return data, err
		}
	}
	return nil, fmt.Errorf("no checkpoint ships with the SHA-256 %s", digest)
}
