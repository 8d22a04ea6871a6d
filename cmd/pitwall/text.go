package main

import (
	"strings"
	"unicode"

	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// plain keeps users' text from breaking a line or steering the terminal.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// shellWord quotes a path, or a list that begins with one, for a command that we print for people to paste.
func shellWord(path string) string {
	if strings.HasPrefix(path, "-") { // or it would pass for a flag
		path = "./" + path
	}
	return words.Shell(path)
}
