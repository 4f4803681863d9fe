package main

import (
	"errors"
	"fmt"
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
