package localdiscord

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
)

// decode reads a call's JSON into v, and returns the files that came with it.
func (c *call) decode(v any) ([]File, *apiError) {
	payload := c.Body
	var files []File
	switch kind, params, _ := mime.ParseMediaType(c.ContentType); kind {
	case "application/json":
	case "multipart/form-data":
		var err *apiError
		if payload, files, err = splitParts(c.Body, params["boundary"]); err != nil {
			return nil, err
		}
	default:
		return nil, invalidField("", "the Content-Type must be application/json or multipart/form-data")
	}

	err := json.Unmarshal(payload, v)
	if _, syntax := errors.AsType[*json.SyntaxError](err); syntax {
		return nil, errInvalidJSON
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, invalidField(mismatch.Field, "cannot be "+mismatch.Value)
	}
	if err != nil {
		return nil, invalidField("", err.Error())
	}
	return files, nil
}

func splitParts(body []byte, boundary string) (payload []byte, files []File, _ *apiError) {
	payload = []byte("{}")
	parts := multipart.NewReader(bytes.NewReader(body), boundary)
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a body cut short
			return payload, files, nil
		}
		var data []byte
		if err == nil {
			data, err = io.ReadAll(part)
		}
		switch {
		case err != nil:
			return nil, nil, invalidField("", "the multipart body is broken")
		case part.FormName() == "payload_json":
			payload = data
		case len(data) > MaxFileSize:
			return nil, nil, errTooLarge
		case part.FileName() != "":
			files = append(files, File{part.FileName(), data})
		}
	}
}

// draft reads and checks a call whose body is a message.
func (c *call) draft() (*draft, *apiError) {
	var (
		d draft
		f form
	)
	if d.files, f.err = c.decode(&d); f.err == nil {
		d.check(&f)
	}
	return &d, f.err
}
