package main

import (
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestVersionPrintsTheNotices(t *testing.T) {
	var out strings.Builder
	want.Equal(t, "status", run(t.Context(), []string{"version", "--notices"}, nil, &out, &out), done)
	for _, words := range []string{"Go: LICENSE", "gorgonia.org/gorgonia: LICENSE", "gonum.org/v1/gonum: LICENSE", "SIL OPEN FONT LICENSE"} {
		if !strings.Contains(out.String(), words) {
			t.Errorf("the notices lack %q", words)
		}
	}
}
