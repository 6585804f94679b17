; Installs for one user, with no need of an administrator. scripts/package gives VERSION, FILES, ICON and OUT.

Target amd64-unicode
!include MUI2.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Counterweight"
!define REPLAY_KEY "Software\Classes\Counterweight.Replay"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\counterweight.exe"

Name Counterweight
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Counterweight"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
RequestExecutionLevel user
ManifestDPIAware true

!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Tells Explorer that a file type has changed.
!macro RefreshFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    SetOutPath "$INSTDIR"
    File "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Counterweight.lnk" "$INSTDIR\counterweight.exe"

    WriteRegStr HKCU "Software\Classes\.cwreplay" "" Counterweight.Replay
    WriteRegStr HKCU "${REPLAY_KEY}" "" "Counterweight replay"
    WriteRegStr HKCU "${REPLAY_KEY}\DefaultIcon" "" "$INSTDIR\counterweight.exe,0"
    WriteRegStr HKCU "${REPLAY_KEY}\shell\open\command" "" '"$INSTDIR\counterweight.exe" "%1"'
    !insertmacro RefreshFileTypes

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Counterweight
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\counterweight.exe,0"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

; It deletes only its own files, since the user may have kept projects in the folder.
Section Uninstall
    Delete "$INSTDIR\counterweight.exe"
    Delete "$INSTDIR\counterweight.com"
    Delete "$INSTDIR\NOTICES.txt"
    Delete "$INSTDIR\README.txt"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Counterweight.lnk"
    DeleteRegKey HKCU "Software\Classes\.cwreplay"
    DeleteRegKey HKCU "${REPLAY_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    !insertmacro RefreshFileTypes
SectionEnd
