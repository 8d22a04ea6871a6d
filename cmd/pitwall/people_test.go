package main

import (
	"os"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func typing(t *testing.T, command, typed string) (status int, told string) {
	var out strings.Builder
	return run(t.Context(), strings.Fields(command), strings.NewReader(typed), &out, &out), out.String()
}

var firstChoices = strings.Repeat("1\n", 3000)

func TestAPersonRacesAtTheTerminal(t *testing.T) {
	for _, game := range []string{"heat", "formula"} {
		command := "race --laps 1 --drivers human,champion --game " + game
		status, told := typing(t, command, "what\n0\nhint\ndeck\n"+firstChoices)
		want.Equal(t, "the status", status, done)
		want.Equal(t, "reminders of what to type", strings.Count(told, "Type a number"), 2)
		for _, part := range []string{"@", "The coach would pick", "an error rate of"} {
			want.Contains(t, "what it tells", told, part)
		}
		status, _ = typing(t, command, "quit\n")
		want.Equal(t, "the status after quitting", status, done)
		status, told = typing(t, command, "1\n")
		want.Equal(t, "the status when the input ends", status, failed)
		want.Contains(t, "what it tells", told, "the input ended")
	}
}

func TestWhatIsSavedAtTheTerminalEndsAsIfPlayedInOneGo(t *testing.T) {
	inScratch(t)
	ending := func(told string) string { return told[strings.LastIndex(told, "place "):] }
	for command, flags := range map[string]string{"race": "--laps 1", "championship": "--season 1962 --laps 1 --races 2"} {
		start := command + " --drivers human,legend,legend+2 " + flags
		_, whole := typing(t, start, firstChoices)
		status, told := typing(t, start, "1\n1\nsave "+command+"\n1\nquit\n")
		want.Equal(t, told, status, done)
		want.Contains(t, "the last words", told, "pitwall "+command+" --resume "+command)
		status, told = typing(t, command+" --resume "+command, firstChoices)
		want.Equal(t, told, status, done)
		want.Equal(t, "the ending", ending(told), ending(whole))
		status, told = typing(t, command+" --laps 2 --resume "+command, "")
		want.Equal(t, told, status, badInput)
	}
}

func TestASavedRaceStartsNoProgram(t *testing.T) {
	inScratch(t)
	typing(t, "race --drivers human,racer", "save mine\nquit\n")
	saved := strings.ReplaceAll(string(want.Must(os.ReadFile("mine"))), `"racer"`, `"exec:touch ran"`)
	want.NoError(t, os.WriteFile("mine", []byte(saved), 0o644))
	_, told := typing(t, "race --resume mine", firstChoices)
	want.Contains(t, "the refusal", told, "no file may start")
	_, err := os.Stat("ran")
	want.Is(t, "the program's file", err, os.ErrNotExist)
}
