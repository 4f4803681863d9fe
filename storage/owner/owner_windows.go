package owner

import (
	"io/fs"

	"golang.org/x/sys/windows"
)

// Of returns -1 twice, as os.Geteuid does: a new file takes its folder's access rights.
func Of(fs.FileInfo) (user, group int) { return -1, -1 }

// Restrict leaves a file, or a folder and what is made in it, to this user and the
// administrators. Windows ignores the mode that it was made with.
func Restrict(path string) error {
	token, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	rights, err := windows.SecurityDescriptorFromString("D:(A;OICI;FA;;;" + token.User.Sid.String() + ")(A;OICI;FA;;;BA)")
	if err != nil {
		return err
	}
	list, _, err := rights.DACL()
	if err != nil {
		return err
	}
	const noInheriting = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	return windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, noInheriting, nil, nil, list, nil)
}
