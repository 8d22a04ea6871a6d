package main

import (
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
	"github.com/pitwall-rl/pitwall/internal/ui/notices"
)

// version is what the Go tool stamped on the build: a tag, or a date and a commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func (a *app) versionCommand() *cobra.Command {
	var withNotices bool
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Print the version, and the kernels that this CPU gets",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			platform := runtime.GOOS + "/" + runtime.GOARCH
			about := map[string]string{"version": version(), "go": runtime.Version(), "platform": platform, "kernels": simd.Training().String()}
			if withNotices {
				about["notices"] = notices.Text
			}
			return a.report(about, func(w io.Writer) {
				fmt.Fprintf(w, "pitwall %s, %s, %s, %s kernels\n", version(), runtime.Version(), platform, simd.Training())
				if withNotices {
					fmt.Fprint(w, "\n", notices.Text)
				}
			})
		},
	}
	cmd.Flags().BoolVar(&withNotices, "notices", false, "also print the licences of the libraries and fonts that it contains")
	return cmd
}
