package web

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

// A backup is a zip file of the store, in which each file states its own format and version.

// belongsInBackup leaves out the lock and the token, which have no ending, and all that is hidden.
func belongsInBackup(name string) bool {
	return fs.ValidPath(name) && filepath.IsLocal(name) && path.Ext(name) != "" && !strings.Contains("/"+name, "/.") && !strings.Contains(name, `\`)
}

// exportAll gives away the seeds of live races, so only a browser offers it, whose user holds them anyway.
func (s *Server) exportAll(*http.Request) (any, error) {
	var file bytes.Buffer
	archive, store, now := zip.NewWriter(&file), os.DirFS(s.store), time.Now()
	err := fs.WalkDir(store, ".", func(name string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() || !belongsInBackup(name) {
			return err
		}
		data, err := fs.ReadFile(store, name)
		if err != nil {
			return err
		}
		w, err := archive.CreateHeader(&zip.FileHeader{Name: storeDir + "/" + name, Method: zip.Deflate, Modified: now})
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, input.Errorf("there is nothing to export yet")
	}
	err = cmp.Or(err, archive.Close())
	return download{now.Format("pitwall-2006-01-02.zip"), file.Bytes()}, err
}

// imported tells what became of a backup's files.
type imported struct {
	// Added counts those that were new here, or had gone further there.
	Added int `json:"added"`
	Known int `json:"known"`
	// Differing went another way here, and were left as they are here.
	Differing []string `json:"differing"`
}

// importAll loses nothing: it replaces a file only by one that begins with it, as a journal with more moves does.
func (s *Server) importAll(r *http.Request) (any, error) {
	file, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	files, err := readBackup(file)
	if err != nil {
		return nil, input.Errorf("%s cannot be imported: %w", cmp.Or(r.URL.Query().Get("name"), "the file"), err)
	}
	result := imported{Differing: []string{}}
	for _, f := range files {
		target := filepath.Join(s.store, filepath.FromSlash(f.name))
		switch ours, missing := os.ReadFile(target); {
		case missing == nil && bytes.HasPrefix(ours, f.data):
			result.Known++
		case missing == nil && !bytes.HasPrefix(f.data, ours):
			result.Differing = append(result.Differing, path.Base(f.name))
		default:
			if err := cmp.Or(os.MkdirAll(filepath.Dir(target), 0o700), safefile.Write(target, f.data)); err != nil {
				return nil, err
			}
			result.Added++
		}
	}
	return result, nil
}

// readBackup reads all before anything is written, so that a damaged file changes nothing.
func readBackup(file []byte) (files []download, err error) {
	const mostFiles, mostBytes = 20_000, 256 << 20
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, errors.New("it is no zip file, or it is cut short")
	}
	var size uint64
	for _, entry := range archive.File {
		_, name, inStore := strings.Cut("/"+entry.Name, "/"+storeDir+"/")
		if !inStore || !belongsInBackup(name) || !entry.Mode().IsRegular() || strings.HasPrefix(entry.Name, "__MACOSX/") {
			continue
		}
		if size += min(entry.UncompressedSize64, mostBytes); size >= mostBytes || len(files) == mostFiles {
			return nil, errors.New("it holds more than Pitwall keeps")
		}
		data, err := readEntry(entry)
		if parts := strings.Split(name, "/"); err == nil && len(parts) == 4 && parts[0] == uploadsDir {
			err = vetImported(own{parts[1], parts[2], parts[3]}, data)
		}
		if err != nil {
			return nil, err
		}
		files = append(files, download{name, data})
	}
	if len(files) == 0 {
		return nil, errors.New("it has no " + storeDir + " folder with races or files in it")
	}
	return files, nil
}

func readEntry(entry *zip.File) ([]byte, error) {
	r, err := entry.Open()
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(r) // which stops at the size that the entry states
	return data, cmp.Or(err, r.Close())
}

func vetImported(file own, data []byte) error {
	game, err := games.Named(file.Game)
	if err == nil {
		_, err = vetted(game, file.Kind, file.Name, data)
	}
	return err
}
