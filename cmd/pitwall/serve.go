package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/pitwall-rl/pitwall/internal/safefile"

	"github.com/skip2/go-qrcode"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
	"github.com/pitwall-rl/pitwall/internal/web"
)

func (a *app) serveCommand() *cobra.Command {
	var (
		addr     string
		newToken bool
	)
	cmd := &cobra.Command{
		Use:   "serve [DIR]",
		Short: "Race, watch replays and follow training in a browser",
		Long: `Race, watch replays and follow training in a browser.

The app shows the replays and runs under DIR, the current folder by default, and
keeps its races in DIR/.pitwall. On an address that other machines can reach,
such as :8080 for a phone at the table, it needs the token in the printed link
and QR code. The token stays the same from one start to the next.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.serve(cmd.Context(), cmp.Or(append(args, ".")...), addr, newToken)
		},
	}
	cmd.Flags().StringVar(&addr, "addr", "127.0.0.1:8080", "the address to listen on; port 0 takes any that is free")
	cmd.Flags().BoolVar(&newToken, "new-token", false, "replace the token, which shuts out all who have an earlier link")
	return cmd
}

func (a *app) serve(ctx context.Context, dir, addr string, newToken bool) error {
	if _, err := net.ResolveTCPAddr("tcp", addr); err != nil || addr == "" {
		return input.Errorf("--addr takes a host and a port, as in 127.0.0.1:8080, not %q", addr)
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; pick another address with --addr", err)
	}
	defer func() { _ = listener.Close() }() // Serve may have closed it
	bound, token := listener.Addr().(*net.TCPAddr), ""
	warn := func(err error) { fmt.Fprintln(a.stderr, "pitwall:", words.Plain(err.Error())) }
	if (newToken || !bound.IP.IsLoopback()) && safefile.IsFolder(dir) {
		if token, err = web.Token(dir, newToken); err != nil {
			warn(err)
		}
	}
	if bound.IP.IsLoopback() {
		token = ""
	}
	handler, err := web.New(dir, token, warn)
	if err != nil {
		return err
	}
	defer func() { _ = handler.Close() }() // it holds nothing unwritten
	links := linksTo(bound, token)
	if err := a.report(map[string]any{"url": links[0], "urls": links}, func(w io.Writer) {
		fmt.Fprintf(w, "Open %s\n", strings.Join(links, "\n  or "))
		if token != "" && (len(links) > 1 || !bound.IP.IsUnspecified()) {
			writeQRCode(w, links[min(1, len(links)-1)]) // of several, the first is loopback
		}
		fmt.Fprintln(w, "Ctrl-C stops the server, and loses no race.")
	}); err != nil {
		return err
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: 2 * time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // Serve tells of the outcome
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// linksTo has one link, or for all addresses one for each that this machine has.
func linksTo(bound *net.TCPAddr, token string) (links []string) {
	hosts := []net.IP{bound.IP}
	if bound.IP.IsUnspecified() {
		hosts = []net.IP{net.IPv4(127, 0, 0, 1)}
		addresses, _ := net.InterfaceAddrs() // the first link works without them
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
				hosts = append(hosts, network.IP)
			}
		}
	}
	for _, host := range hosts {
		link := fmt.Sprintf("http://%s/", &net.TCPAddr{IP: host, Port: bound.Port})
		if token != "" {
			link += "?token=" + token
		}
		links = append(links, link)
	}
	return links
}

// writeQRCode draws a link's light squares with block characters.
func writeQRCode(w io.Writer, link string) {
	code, err := qrcode.New(link, qrcode.Low)
	if err != nil {
		return // the link itself is printed
	}
	format := "%s\n"
	if term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "" && runtime.GOOS != "windows" {
		format = "\x1b[97;40m%s\x1b[0m\n" // white on black, whatever the terminal's own colours
	}
	fmt.Fprintf(w, "On a phone, scan this for %s\n", link)
	for line := range strings.Lines(code.ToSmallString(false)) {
		fmt.Fprintf(w, format, strings.TrimSuffix(line, "\n"))
	}
}
