package main

import (
	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/internal/pyhost"
)

func (a *app) hostCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "host",
		Short:  "Step races for the Python package",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return pyhost.Serve(cmd.Context(), a.stdin, a.stdout, a.stderr)
		},
	}
}
