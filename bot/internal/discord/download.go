package discord

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

const maxRedirects = 5

var errForeignHost = fmt.Errorf("%w: the link does not lead to a file on Discord", ErrRejected)

// Download fetches an attachment of at most maxBytes. It sends no token, and
// goes only to Discord's file hosts or to the configured API's own host.
func (c *Client) Download(ctx context.Context, a Attachment, maxBytes int64) ([]byte, error) {
	data, err := c.download(ctx, a, maxBytes)
	if err == nil {
		return data, nil
	}
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	return nil, fmt.Errorf("download an attachment: %w", err)
}

func (c *Client) download(ctx context.Context, a Attachment, maxBytes int64) ([]byte, error) {
	if a.Size > maxBytes {
		return nil, ErrTooLarge
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, a.url.reveal(), nil)
	if err != nil || !mayDownload(req.URL, c.api) {
		return nil, errForeignHost
	}
	req.Header.Set("User-Agent", userAgent)
	client := http.Client{
		Transport: c.transport,
		Timeout:   c.timing.download,
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			if len(via) > maxRedirects || !mayDownload(next.URL, c.api) {
				return errForeignHost
			}
			return nil
		},
	}
	resp, err := client.Do(req)
	if errors.Is(err, errForeignHost) {
		return nil, errForeignHost // without the URL that err quotes
	} else if err != nil {
		return nil, networkError(err)
	}
	defer resp.Body.Close() //nolint:errcheck // nothing was written

	switch {
	case resp.StatusCode == http.StatusNotFound, resp.StatusCode == http.StatusForbidden:
		return nil, fmt.Errorf("%w (HTTP %d)", ErrExpired, resp.StatusCode)
	case resp.StatusCode != http.StatusOK:
		return nil, fmt.Errorf("%w (HTTP %d)", classify(resp.StatusCode, 0, false), resp.StatusCode)
	case resp.ContentLength > maxBytes:
		return nil, ErrTooLarge
	}
	data, err := io.ReadAll(http.MaxBytesReader(nil, resp.Body, maxBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, ErrTooLarge
	} else if err != nil {
		return nil, networkError(err)
	}
	return data, nil
}

// mayDownload reports whether link is on one of Discord's file hosts, or has
// the scheme, host and port of the API.
func mayDownload(link, api *url.URL) bool {
	if link.User != nil {
		return false
	}
	if link.Scheme == api.Scheme && link.Host == api.Host {
		return true
	}
	host := strings.TrimSuffix(link.Host, ":443")
	return link.Scheme == "https" && (host == "cdn.discordapp.com" || host == "media.discordapp.net")
}
