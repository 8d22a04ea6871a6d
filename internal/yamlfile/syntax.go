package yamlfile

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"sort"
	"strings"

	"gopkg.in/yaml.v3"
)

var (
	lineEnd   = regexp.MustCompile(`\r\n?|\n|\z`)
	tabIndent = regexp.MustCompile(`(?:^|[\r\n])\t+`)
	gluedKey  = regexp.MustCompile(`^[\w -]+:\x{a0}`)
	// bareRow is a row of a Formula board in a list without its quotes, which YAML would drop as a comment.
	bareRow = regexp.MustCompile(`(?m)^(?:[^#"'\n]|"[^"\n]*"|'[^'\n]*')*?(?:[,\[]\s*|-[ \t]+)(#[.#^1-9]{0,6}[.^][.#^1-9]{0,5}#)[ \t\r]*(?:[,\]]|$)`)
	// libraryPrefix comes before the cause in an error of yaml.v3.
	libraryPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)
)

func lineAt(text string, offset int) int {
	return len(lineEnd.FindAllStringIndex(text[:offset]+" ", -1))
}

// parse returns the top node of each document. Only text that is not YAML as it stands has its tab indents turned to spaces.
func (f *File) parse(text string) ([]*yaml.Node, error) {
	if at := bareRow.FindStringSubmatchIndex(text); at != nil {
		return nil, f.errorAt(lineAt(text, at[2]), "put %s in quotes, or YAML takes it for a comment", text[at[2]:at[3]])
	}
	tops, err := documents(text)
	if err == nil {
		return tops, nil
	}
	spaced := tabIndent.ReplaceAllStringFunc(text, func(tabs string) string { return strings.ReplaceAll(tabs, "\t", "    ") })
	if tops, err = documents(spaced); err == nil {
		return tops, nil
	}
	line, cause := locateSyntaxError(spaced)
	lines := lineEnd.Split(text+" ", -1)[:line]
	// A key with a no-break space after it is no key, which YAML notices only at a later line.
	switch glued := slices.IndexFunc(lines, gluedKey.MatchString); {
	case glued >= 0:
		line, cause = glued+1, noBreakSpace
	case strings.Contains(lines[line-1], "\u00a0"):
		cause += "; " + noBreakSpace
	case strings.HasPrefix(lines[line-1], "```"):
		cause = "remove the ``` lines, which belong to Markdown"
	case spaced != text && strings.Contains(text, "\n "):
		cause += "; the file indents with both tabs and spaces, and a tab counts as four"
	}
	return nil, f.errorAt(line, "not valid YAML: %s", cause)
}

const noBreakSpace = "the line has a no-break space, as text from a web page may: type a plain space in its place"

func documents(text string) (tops []*yaml.Node, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var doc yaml.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return tops, nil
		} else if err != nil {
			return nil, err
		}
		tops = append(tops, doc.Content[0])
	}
}

// locateSyntaxError finds the first line at which the text, cut off there, fails as the whole does.
// yaml.v3 names only the line at which the enclosing list or mapping begins.
func locateSyntaxError(text string) (line int, cause string) {
	ends := lineEnd.FindAllStringIndex(text, -1)
	failure := func(lines int) string {
		// Without the blank line, yaml.v3 words a fault within the first line's mapping differently.
		if _, err := documents("\n" + text[:ends[lines-1][1]]); err != nil {
			return err.Error()
		}
		return ""
	}
	firstToFail := func(message string, last int) int {
		return 1 + sort.Search(last-1, func(i int) bool { return failure(i+1) == message })
	}
	message := failure(len(ends))
	line = firstToFail(message, len(ends))
	// A quote that is left open fails only at the next quote, if there is one.
	for _, lines := range []int{line - 1, line} {
		if open := failure(max(lines, 1)); strings.HasSuffix(open, "found unexpected end of stream") {
			return firstToFail(open, max(lines, 1)), "a quote opens here, and is not closed"
		}
	}
	return line, libraryPrefix.ReplaceAllString(message, "")
}
