package main

import (
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
	"github.com/pitwall-rl/pitwall/internal/ui/notices"
)

func TestEveryLinkedModuleHasItsNotice(t *testing.T) {
	fresh := want.Must(gather("../.."))
	for line := range strings.Lines(fresh) {
		if !strings.Contains(notices.Text, line) {
			t.Fatalf("the notices lack %q: go run ./scripts/notices", line)
		}
	}
	if fresh != notices.Text {
		t.Error("the notices are out of date: go run ./scripts/notices")
	}
}

func TestAModuleWithoutALicenceIsAnError(t *testing.T) {
	root := t.TempDir()
	_, err := module{root, map[string]bool{root: true}}.notices()
	want.Error(t, err, "no licence")
}
