package main

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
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

// grouped writes a number rounded, with commas between the thousands.
func grouped(n float64) string { return message.NewPrinter(language.English).Sprintf("%.0f", n) }
