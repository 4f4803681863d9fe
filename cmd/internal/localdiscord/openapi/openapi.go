// Package openapi checks a bot's requests against Discord's published OpenAPI
// description. It is for tests: an opinion that is independent of both the bot
// and the local Discord.
package openapi

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const (
	resource  = "urn:discord:openapi"
	mediaJSON = "application/json"
	mediaForm = "multipart/form-data"
)

// A Spec is a loaded description. It is safe for concurrent use.
type Spec struct {
	paths map[string]pathItem

	mu       sync.Mutex
	compiler *jsonschema.Compiler
	schemas  map[string]*jsonschema.Schema // by method and path template

	// valid holds each validBody, since every bot registers the same long list of commands.
	valid sync.Map
}

type validBody struct {
	method, template string
	sum              [sha256.Size]byte
}

type pathItem struct{ Get, Put, Post, Patch, Delete *operation }

type operation struct {
	RequestBody *struct{ Content map[string]struct{} }
}

// Load reads the description. If the file is absent, the error is an [os.ErrNotExist].
func Load(path string) (*Spec, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var outline struct{ Paths map[string]pathItem }
	if err := json.Unmarshal(data, &outline); err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	allowDecimalPermissions(doc)
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	if err := compiler.AddResource(resource, doc); err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	return &Spec{paths: outline.Paths, compiler: compiler, schemas: map[string]*jsonschema.Schema{}}, nil
}

// allowDecimalPermissions corrects the one place where the description differs
// from Discord's documentation, which has default_member_permissions as a string.
func allowDecimalPermissions(node any) {
	object, _ := node.(map[string]any)
	for key, child := range object {
		if key == "default_member_permissions" {
			object[key] = map[string]any{"type": []any{"string", "integer", "null"}, "pattern": "^[0-9]+$"}
		} else {
			allowDecimalPermissions(child)
		}
	}
}

var apiPrefix = regexp.MustCompile(`^/api(/v\d+)?`)

// Validate checks that a request has a route, and a body that the route takes.
// The path may begin with /api/vN. Errors name the route and not the path,
// which can hold a token.
func (s *Spec) Validate(method, path, contentType string, body []byte) error {
	path, _, _ = strings.Cut(apiPrefix.ReplaceAllString(path, ""), "?")
	template := s.match(path)
	item := s.paths[template]
	op := map[string]*operation{"GET": item.Get, "PUT": item.Put, "POST": item.Post, "PATCH": item.Patch, "DELETE": item.Delete}[method]
	if op == nil {
		first, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
		return fmt.Errorf("%s /%s/...: no such route", method, first)
	}
	if err := s.validateBody(method, template, op, contentType, body); err != nil {
		return fmt.Errorf("%s %s: %w", method, template, err)
	}
	return nil
}

// match returns the template that fits a path with the fewest parameters.
func (s *Spec) match(path string) (best string) {
	segments := strings.Split(path, "/")
	for template := range s.paths {
		if fits(template, segments) && (best == "" || strings.Count(template, "{") < strings.Count(best, "{")) {
			best = template
		}
	}
	return best
}

func fits(template string, segments []string) bool {
	if strings.Count(template, "/")+1 != len(segments) {
		return false
	}
	for i, part := range strings.Split(template, "/") {
		if part != segments[i] && (!strings.HasPrefix(part, "{") || segments[i] == "") {
			return false
		}
	}
	return true
}

func (s *Spec) validateBody(method, template string, op *operation, contentType string, body []byte) error {
	if op.RequestBody == nil {
		if len(body) > 0 {
			return errors.New("takes no body")
		}
		return nil
	}
	media, params, _ := mime.ParseMediaType(contentType)
	if _, ok := op.RequestBody.Content[media]; !ok {
		return fmt.Errorf("takes no body of type %q", contentType)
	}
	if media == mediaForm {
		var err error
		if body, err = payloadJSON(body, params["boundary"]); err != nil {
			return err
		}
	}
	key := validBody{method, template, sha256.Sum256(body)}
	if _, seen := s.valid.Load(key); seen {
		return nil
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return fmt.Errorf("the body is not JSON: %w", err)
	}
	schema, err := s.schema(method, template)
	if err == nil {
		err = schema.Validate(value)
	}
	if err == nil {
		s.valid.Store(key, true)
	}
	return err
}

func payloadJSON(body []byte, boundary string) ([]byte, error) {
	parts := multipart.NewReader(bytes.NewReader(body), boundary)
	for {
		part, err := parts.NextPart()
		if err != nil {
			return nil, fmt.Errorf("look for payload_json: %w", err)
		}
		if part.FormName() == "payload_json" {
			return io.ReadAll(part)
		}
	}
}

// schema compiles a route's schema on first use, since a bot needs few of them.
func (s *Spec) schema(method, template string) (*jsonschema.Schema, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := method + " " + template
	if schema := s.schemas[key]; schema != nil {
		return schema, nil
	}
	step := func(name string) string { return url.PathEscape(strings.ReplaceAll(name, "/", "~1")) }
	schema, err := s.compiler.Compile(fmt.Sprintf("%s#/paths/%s/%s/requestBody/content/%s/schema",
		resource, step(template), strings.ToLower(method), step(mediaJSON)))
	if err != nil {
		return nil, fmt.Errorf("compile its schema: %w", err)
	}
	s.schemas[key] = schema
	return schema, nil
}
