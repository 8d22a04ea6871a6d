package main

import (
	"strings"

	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// shellWord quotes a path, or a list that begins with one, for a command that we print for people to paste.
func shellWord(path string) string {
	if strings.HasPrefix(path, "-") { // or it would pass for a flag
		path = "./" + path
	}
	return words.Shell(path)
}
