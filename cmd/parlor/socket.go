package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"parlor/storage"
	"parlor/storage/owner"
)

// Each running bot has a socket, on which status, stop, backup and check ask it. The socket
// is in a folder of its own beside the database, which only the bot's user and root can enter.
const (
	socketFolderMark = ".running-"
	socketName       = "socket"
	// maxSocketPath is within the limit of every system.
	maxSocketPath = 100
)

// openSocket must be called before the database is opened; see atSocket.
func openSocket(database string) (listener net.Listener, remove func(), err error) {
	for _, folder := range socketFolders(database) {
		// A folder that has no socket yet is that of a process which is starting.
		if conn, err := dialSocket(folder); err == nil {
			_ = conn.Close()
		} else if os.Remove(filepath.Join(folder, socketName)) == nil {
			_ = os.Remove(folder) // Its process was killed.
		}
	}
	stem := storage.FileStem(database)
	folder, err := os.MkdirTemp(filepath.Dir(stem), filepath.Base(stem)+socketFolderMark)
	if err != nil {
		return nil, func() {}, err
	}
	if err = owner.Restrict(folder); err == nil {
		listener, err = atSocket(folder, func(path string) (net.Listener, error) { return net.Listen("unix", path) })
	}
	remove = func() { _ = os.RemoveAll(folder) } // What stays is removed at the next start.
	if err != nil {
		remove()
		return nil, remove, err
	}
	listener.(*net.UnixListener).SetUnlinkOnClose(false) // Its path may be relative to the folder.
	return listener, remove, nil
}

func socketFolders(database string) (folders []string) {
	stem := storage.FileStem(database)
	files, _ := os.ReadDir(filepath.Dir(stem)) // Opening the database reports a folder that cannot be read.
	for _, file := range files {
		if file.IsDir() && strings.HasPrefix(file.Name(), filepath.Base(stem)+socketFolderMark) {
			folders = append(folders, filepath.Join(filepath.Dir(stem), file.Name()))
		}
	}
	return folders
}

func dialSocket(folder string) (net.Conn, error) {
	return atSocket(folder, func(path string) (net.Conn, error) { return net.Dial("unix", path) })
}

// atSocket hands use a path to the socket in folder. If the whole path is too long, the
// process steps into the folder for that moment, so nothing else may be using files.
func atSocket[T any](folder string, use func(path string) (T, error)) (result T, err error) {
	if path := filepath.Join(folder, socketName); len(path) <= maxSocketPath {
		return use(path)
	}
	here, err := os.Getwd()
	if err == nil {
		err = os.Chdir(here) // There must be a way back.
	}
	if err == nil {
		err = os.Chdir(folder)
	}
	if err != nil {
		return result, err
	}
	result, err = use(socketName)
	return result, errors.Join(err, os.Chdir(here))
}

// errNoAnswer completes a sentence about a database that is in use.
var errNoAnswer = errors.New("is in use by a Parlor that cannot be asked from here: " +
	"run this as the bot's user or root, in the bot's own container or host, and in its working folder. " +
	"If its log says that it could make no socket, stop it with Ctrl-C or its service first")

// ask hands read the answer of each bot that runs on database, or returns errNoAnswer.
func ask(ctx context.Context, database, route string, read func(answer io.Reader) error) error {
	outcome := fmt.Errorf("%s %w", storage.Describe(database), errNoAnswer)
	for _, folder := range socketFolders(database) {
		conn, err := dialSocket(folder)
		if err != nil {
			continue // Its process was killed, or is another user's.
		}
		switch err := askOn(ctx, conn, route, read); {
		case err == nil:
			outcome = nil
		case !errors.Is(err, errNotOpen):
			return err
		}
	}
	return outcome
}

func askOn(ctx context.Context, conn net.Conn, route string, read func(answer io.Reader) error) error {
	defer conn.Close() //nolint:errcheck // The answer has been read by then.
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://parlor"+route, nil)
	if err != nil {
		return err
	}
	transport := http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return fmt.Errorf("the bot does not answer: %w", err)
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	switch response.StatusCode {
	case http.StatusOK:
		return read(response.Body)
	case http.StatusServiceUnavailable:
		return errNotOpen
	}
	reason, _ := io.ReadAll(response.Body) // Some of the reason is better than none.
	return errors.New(string(bytes.TrimSpace(reason)))
}
