// Package words shapes text for people, terminals and spreadsheets.
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Grouped writes a number rounded, with commas between the thousands.
func Grouped(n float64) string { return message.NewPrinter(language.English).Sprintf("%.0f", n) }

// Capital starts a sentence.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Cell keeps a spreadsheet from taking text for a formula.
func Cell(text string) string {
	if strings.IndexAny(text, "\t\r\n") == 0 || strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
