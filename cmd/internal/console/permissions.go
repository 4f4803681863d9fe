package console

import (
	"fmt"
	"slices"
	"strings"

	"parlor/cmd/internal/localdiscord"
)

type permission struct {
	name string
	bit  localdiscord.Permissions
}

var permissions = []permission{
	{"administrator", localdiscord.Administrator},
	{"manage-server", localdiscord.ManageGuild},
	{"manage-roles", localdiscord.ManageRoles},
	{"manage-messages", localdiscord.ManageMessages},
	{"kick", localdiscord.KickMembers},
	{"ban", localdiscord.BanMembers},
	{"view", localdiscord.ViewChannel},
	{"send", localdiscord.SendMessages},
	{"send-in-threads", localdiscord.SendMessagesInThreads},
	{"attach", localdiscord.AttachFiles},
	{"mention-everyone", localdiscord.MentionEveryone},
	{"external-apps", localdiscord.UseExternalApps},
}

func permissionNames(held localdiscord.Permissions) (names []string) {
	for _, p := range permissions {
		if held.Has(p.bit) {
			names = append(names, p.name)
		}
	}
	return names
}

// changes are what words such as "+ban" and "-send" turn on and off.
type changes map[string]bool

// cutChanges takes such words from the end of text.
func cutChanges(text string) (before string, found changes) {
	words, found := strings.Fields(text), changes{}
	for _, word := range slices.Backward(words) {
		if word[0] != '+' && word[0] != '-' {
			break
		}
		found[strings.ToLower(word[1:])], words = word[0] == '+', words[:len(words)-1]
	}
	return strings.Join(words, " "), found
}

// checkChanges allows the permissions, and some other names.
func checkChanges(cs changes, others ...string) error {
	known := slices.Concat(others, permissionNames(^localdiscord.Permissions(0)))
	for name := range cs {
		if !slices.Contains(known, name) {
			return fmt.Errorf("+ and - go with: %s", strings.Join(known, ", "))
		}
	}
	return nil
}

// setting is what becomes of a switch.
func (cs changes) setting(name string, was bool) bool {
	on, changed := cs[name]
	return on || was && !changed
}

func (cs changes) applyTo(held localdiscord.Permissions) localdiscord.Permissions {
	for _, p := range permissions {
		if cs.setting(p.name, held.Has(p.bit)) {
			held |= p.bit
		} else {
			held &^= p.bit
		}
	}
	return held
}
