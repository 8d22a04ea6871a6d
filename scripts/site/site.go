package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

const (
	pagesFolder   = "internal/web/static"
	workersFolder = "internal/web/offline"

	indexFile         = "index.html"
	serviceWorkerFile = "service-worker.js"
	// partsFile tells the worker which file holds the engine, and which each champion.
	partsFile = "parts.json"
)

// partName matches the large files, which are named by their contents.
var partName = regexp.MustCompile(`\.[0-9a-f]{12}\.gz$`)

// head makes the server's page that of the static build.
const head = `<meta name="pitwall-site" content="static">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'">
<link rel="manifest" href="manifest.webmanifest">
<link rel="apple-touch-icon" href="icon-192.png">
`

// A site maps the name of each file to its contents.
type site map[string][]byte

type part struct {
	File string `json:"file"`
	Size int    `json:"size"`
}

func build() (site, error) {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	s := site{"icon-192.png": icon(192), "icon-512.png": icon(512)}
	err = s.copy(pagesFolder+"/*", workersFolder+"/*.js", workersFolder+"/*.webmanifest")
	var failures [2]error
	s["wasm_exec.js"], failures[0] = os.ReadFile(filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "wasm_exec.js"))
	s["licences.txt"], failures[1] = os.ReadFile("internal/ui/notices/NOTICES.txt")
	if err = cmp.Or(err, failures[0], failures[1]); err == nil {
		err = s.addParts()
	}
	if err != nil {
		return nil, err
	}
	before, after, found := bytes.Cut(s[indexFile], []byte("<title>"))
	if !found {
		return nil, errors.New(indexFile + " has no title")
	}
	s[indexFile] = slices.Concat(before, []byte(head+"<title>"), after)
	return s, s.stampServiceWorker()
}

func (s site) copy(patterns ...string) (err error) {
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern) // the patterns are sound
		for _, file := range paths {
			if name := filepath.Base(file); err == nil && name[0] != '.' && !strings.HasSuffix(name, ".d.ts") {
				s[name], err = os.ReadFile(file)
			}
		}
	}
	return err
}

// addParts gzips the engine and the champions, since many hosts compress neither.
func (s site) addParts() error {
	engine, err := compile()
	champions := site{}
	for _, game := range env.Games() {
		err = cmp.Or(err, champions.copy("checkpoints/"+game.Name()+".safetensors"))
	}
	if err != nil {
		return err
	}
	parts := map[string]part{}
	add := func(name string, data []byte) {
		file := fmt.Sprintf("%s.%.6x.gz", path.Base(name), sha256.Sum256(data))
		s[file] = gzipped(data)
		parts[name] = part{file, len(s[file])}
	}
	add("/pitwall.wasm", engine)
	for name, data := range champions {
		add("/checkpoints/"+name, data)
	}
	s[partsFile], err = json.Marshal(parts)
	return err
}

func compile() ([]byte, error) {
	scratch, err := os.MkdirTemp("", "pitwall-site")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // it has been read
	file := filepath.Join(scratch, "pitwall.wasm")
	// Without the commit in it, the engine keeps its name through a change to the pages alone.
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", file, "./internal/web/wasm")
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, fmt.Errorf("compiling the engine: %w", err)
	}
	return os.ReadFile(file)
}

func gzipped(data []byte) []byte {
	const level = 8 // 9 takes three times as long over WebAssembly, and saves a thousandth
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, level)
	_, _ = w.Write(data) // a buffer cannot fail
	_ = w.Close()
	return out.Bytes()
}

// stampServiceWorker gives it the list of files, and a version that changes with any of them, which is how a browser learns of an update.
func (s site) stampServiceWorker() error {
	digest, pages, parts := sha256.New(), []string{}, []string{}
	for _, name := range slices.Sorted(maps.Keys(s)) {
		switch fmt.Fprintf(digest, "%s %x\n", name, sha256.Sum256(s[name])); {
		case partName.MatchString(name):
			parts = append(parts, name)
		case name == indexFile: // some hosts redirect it to its folder
			pages = append(pages, "./")
		case name != serviceWorkerFile:
			pages = append(pages, name)
		}
	}
	stamp, err := json.Marshal(map[string]any{"version": fmt.Sprintf("%.6x", digest.Sum(nil)), "pages": pages, "parts": parts})
	s[serviceWorkerFile] = fmt.Appendf(nil, "const SITE = %s;\n%s", stamp, s[serviceWorkerFile])
	return err
}

// write stores the service worker last, so that no browser takes an update that is half there.
func (s site) write(dir string) error {
	for name, data := range s {
		if name != serviceWorkerFile {
			if err := safefile.Write(filepath.Join(dir, name), data); err != nil {
				return err
			}
		}
	}
	return safefile.Write(filepath.Join(dir, serviceWorkerFile), s[serviceWorkerFile])
}

// sizeOverTheWire is from a host that compresses nothing.
func (s site) sizeOverTheWire() (size int) {
	for _, data := range s {
		size += len(data)
	}
	return size
}
