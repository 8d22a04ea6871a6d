// Package notices holds the licences of all that the pitwall binary contains.
package notices

import _ "embed" // for Text

// Text is written by "go run ./scripts/notices". The wheel ships the same file.
//
//go:embed NOTICES.txt
var Text string
