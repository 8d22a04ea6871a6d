package main

import (
	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/internal/host"
)

func (a *app) hostCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "host",
		Short:  "Step races for the Python package",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return host.Serve(cmd.Context(), a.stdin, a.stdout, a.stderr)
		},
	}
}
