// Package endurance holds the tests of Parlor's promise: a move is applied exactly
// once, what was shown is never lost, and no channel gets stuck. They kill the
// real binary, and break Discord, the disk and the database under it.
//
// They are quick, and seeded by PARLOR_TEST_SEED or -seed. The full runs take a flag:
//
//	go test ./cmd/internal/endurance -v -timeout 2h -run Crash -long
//	go test ./cmd/internal/endurance -v -timeout 2h -run Soak -long
//
// The soak also takes -interactions, and -profiles for a folder of heap profiles.
package endurance
