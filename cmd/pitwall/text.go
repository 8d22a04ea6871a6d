package main

import (
	"regexp"
	"strings"
	"unicode"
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

var harmless = regexp.MustCompile(`^[\w./,+:=@-]+$`)

// shellWord quotes text for a command that we print for people to paste.
func shellWord(text string) string {
	if harmless.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(plain(text), "'", `'\''`) + "'"
}
