// Package words shapes text for people, terminals and spreadsheets.
package words

import (
	"fmt"
	"slices"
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

// Spaced turns an id such as four_wheel into words.
func Spaced(id string) string { return strings.ReplaceAll(id, "_", " ") }

// Counted writes a number with its noun, in the plural unless it is 1.
func Counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprint(n, " ", noun, "s")
}

// Joined puts commas between the parts that are not empty.
func Joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// Plain keeps users' text from breaking a line or steering the terminal.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Ordinal writes a place, as in 2nd.
func Ordinal(n int) string {
	if last := n % 10; last >= 1 && last <= 3 && n/10%10 != 1 {
		return fmt.Sprint(n, [...]string{"st", "nd", "rd"}[last-1])
	}
	return fmt.Sprint(n, "th")
}

// Listed joins some parts with commas, and with "and" before the last.
func Listed(parts ...string) string {
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " and " + parts[last]
	}
	return strings.Join(parts, "")
}
