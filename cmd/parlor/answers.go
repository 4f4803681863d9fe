package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

// askerPatience is how long a backup waits for a process that has stopped reading it. The
// file cannot reuse its free space meanwhile.
const askerPatience = 30 * time.Second

var errNotOpen = errors.New("waiting for the database")

// answers serves the routes of the bot's socket.
func (sv *service) answers() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /status", func(w http.ResponseWriter, r *http.Request) { sv.writeStatus(r.Context(), w) })
	mux.HandleFunc("GET /stop", sv.answerStop)
	mux.HandleFunc("GET /backup", sv.longRead(func(w http.ResponseWriter, r *http.Request, open *openBot) {
		if err := open.store.SendBackup(r.Context(), impatientWriter{w}); err != nil {
			sv.log.Warn("a backup that was asked for failed", "error", err)
		}
	}))
	mux.HandleFunc("GET /check", sv.longRead(func(w http.ResponseWriter, r *http.Request, open *openBot) {
		if summary, err := summarize(open.store.Check(r.Context(), inProgress, nil)); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		} else {
			fmt.Fprint(w, summary)
		}
	}))
	return mux
}

// answerStop takes the connection from the server, which is closed early in a stop. It
// stays open until the process ends, and that is how the asker learns of the end.
func (sv *service) answerStop(w http.ResponseWriter, _ *http.Request) {
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	defer conn.Close() //nolint:errcheck // The asker has hung up by then.
	sv.log.Info("stopping, as parlor stop has asked")
	fmt.Fprint(conn, "HTTP/1.0 200 OK\r\n\r\n")
	sv.stop()
	_, _ = io.Copy(io.Discard, conn)
}

// longRead is for a route that reads the whole database.
func (sv *service) longRead(handle func(http.ResponseWriter, *http.Request, *openBot)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		open := sv.open.Load()
		if open == nil {
			http.Error(w, errNotOpen.Error(), http.StatusServiceUnavailable)
			return
		}
		open.upkeep.erasing.RLock()
		defer open.upkeep.erasing.RUnlock()
		handle(w, r, open)
	}
}

// An impatientWriter fails when one write takes longer than askerPatience.
type impatientWriter struct{ response http.ResponseWriter }

func (w impatientWriter) Write(data []byte) (int, error) {
	if err := http.NewResponseController(w.response).SetWriteDeadline(time.Now().Add(askerPatience)); err != nil {
		return 0, err
	}
	return w.response.Write(data)
}
