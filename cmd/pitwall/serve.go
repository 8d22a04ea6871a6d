package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
	"github.com/pitwall-rl/pitwall/internal/web"
)

func (a *app) serveCommand() *cobra.Command {
	var addr string
	cmd := &cobra.Command{
		Use:   "serve [DIR]",
		Short: "Race, watch replays and follow training in a browser",
		Long: `Race, watch replays and follow training in a browser.

The app shows the replays and runs under DIR, the current folder by default, and
keeps its races in DIR/.pitwall. On an address that other machines can reach,
such as :8080 for a phone at the table, it needs the token in the printed link.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.serve(cmd.Context(), cmp.Or(append(args, ".")...), addr)
		},
	}
	cmd.Flags().StringVar(&addr, "addr", "127.0.0.1:8080", "the address to listen on; port 0 takes any that is free")
	return cmd
}

func (a *app) serve(ctx context.Context, dir, addr string) error {
	if _, err := net.ResolveTCPAddr("tcp", addr); err != nil || addr == "" {
		return input.Errorf("--addr takes a host and a port, as in 127.0.0.1:8080, not %q", addr)
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; pick another address with --addr", err)
	}
	defer func() { _ = listener.Close() }() // Serve may have closed it
	bound, token := listener.Addr().(*net.TCPAddr), ""
	if !bound.IP.IsLoopback() {
		token = strings.ToLower(rand.Text())
	}
	handler, err := web.New(dir, token, func(err error) { fmt.Fprintln(a.stderr, "pitwall:", words.Plain(err.Error())) })
	if err != nil {
		return err
	}
	defer func() { _ = handler.Close() }() // it holds nothing unwritten
	links := linksTo(bound, token)
	if err := a.report(map[string]any{"url": links[0], "urls": links}, func(w io.Writer) {
		fmt.Fprintf(w, "Open %s\nCtrl-C stops the server, and loses no race.\n", strings.Join(links, "\n  or "))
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
