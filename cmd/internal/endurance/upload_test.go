package endurance

import (
	"net/http"
	"slices"
	"testing"

	"parlor/cmd/internal/localdiscord"
)

// slowUploads is what Discord answers when a callback's file takes over three
// seconds to go up. A real delay would make the tests depend on the machine.
var slowUploads = fault{Path: "/callback", Upload: true, Status: http.StatusNotFound, Code: 10062, Times: localdiscord.Forever}

// addPack returns the admin who added the pack "planets".
func (r *rig) addPack() seat {
	r.t.Helper()
	admin := r.admin("office")
	r.sent(admin.Run("parlor pack add", localdiscord.Arg{Name: "file", File: &localdiscord.File{Name: "planets.txt", Data: []byte("mars\nvenus\n")}}))
	r.awaitIdle()
	if !r.hasPack(admin) {
		r.t.Fatalf("the pack was not added:\n%s", screen(admin))
	}
	return admin
}

func (r *rig) hasPack(admin seat) bool {
	r.t.Helper()
	packs, err := r.store.Packs.List(r.ctx(), uint64(admin.Channel.Guild.ID))
	r.check(err)
	return len(packs) == 1
}

func gotFile(s seat) bool {
	return slices.ContainsFunc(s.Messages(), func(m *message) bool { return len(m.Attachments) > 0 })
}

func TestASlowUploadIsNotLost(t *testing.T) {
	t.Parallel()
	for command, options := range map[string][]string{"parlor pack export": {"name:planets"}, "parlor export": nil, "privacy export": nil} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			admin := r.addPack()
			r.sent(admin.Run("parlor player", append(args("action:adjust", "points:5", "reason:prize"), localdiscord.Arg{Name: "player", User: admin.User})...))
			r.awaitIdle()

			r.discord.Inject(slowUploads)
			r.sent(admin.Run(command, args(options...)...))
			if r.awaitIdle(); !gotFile(admin) {
				t.Errorf("no file came:\n%s", screen(admin))
			}
		})
	}
}

func TestRemovingAPackNeverLosesIt(t *testing.T) {
	t.Parallel()
	for name, uploads := range map[string]fault{
		"slow uploads":    slowUploads,
		"refused uploads": {Upload: true, Status: http.StatusRequestEntityTooLarge, Code: 40005, Times: localdiscord.Forever},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.mayLogErrors.Store(true)
			admin := r.addPack()
			r.discord.Inject(uploads)
			removal := r.begin(admin, "parlor pack remove", "name:planets")
			if r.awaitIdle(); gotFile(admin) || r.hasPack(admin) {
				return
			}

			// With no copy and no pack, the answer must have a button that brings it back.
			for _, m := range admin.Messages() {
				if m.ID > removal.id && m.HasControls() {
					r.sent(admin.Use(m, slices.Collect(m.Controls())[0].CustomID))
				}
			}
			if r.awaitIdle(); !r.hasPack(admin) {
				t.Errorf("the pack is lost:\n%s", screen(admin))
			}
		})
	}
}

func TestARefusedUploadIsOwnedUpTo(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	admin := r.addPack()
	r.sent(admin.Run("parlor player", append(args("action:adjust", "points:5", "reason:prize"), localdiscord.Arg{Name: "player", User: admin.User})...))
	r.awaitIdle()
	admin.Channel.SetBotPermissions(localdiscord.DefaultPermissions &^ localdiscord.AttachFiles)
	r.sent(admin.Run("parlor pack export", args("name:planets")...))
	r.sent(admin.Run("parlor export"))
	r.sent(admin.Run("privacy export"))
	if r.awaitIdle(); told(admin, "I couldn't attach the file") != 3 || gotFile(admin) {
		t.Errorf("each answer should say that its file is missing:\n%s", screen(admin))
	}
}
