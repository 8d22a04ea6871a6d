package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// joinLists puts back together a flag's list that the shell has parted at spaces, as in --drivers racer, cautious.
func joinLists(args []string) (joined []string) {
	inValue := false // the last of joined may be a flag's value
	for i, arg := range args {
		isFlag := strings.HasPrefix(arg, "--")
		if last := len(joined) - 1; inValue && !isFlag && arg != "-h" && (strings.HasSuffix(joined[last], ",") || strings.HasPrefix(arg, ",")) {
			joined[last] += arg
			continue
		}
		joined = append(joined, arg)
		inValue = isFlag && strings.Contains(arg, "=") || !isFlag && i > 0 && strings.HasPrefix(args[i-1], "--")
	}
	return joined
}

// explainStrayWords has each command that takes only flags say what a word without a flag most likely is.
func explainStrayWords(root *cobra.Command) {
	for _, cmd := range root.Commands() {
		if cmd.ValidateArgs(nil) != nil || cmd.ValidateArgs([]string{"word"}) == nil {
			continue
		}
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return fmt.Errorf("%q belongs to no flag of %s: part a list with commas, and put a value that has spaces in quotes", args[0], cmd.Name())
		}
	}
}
