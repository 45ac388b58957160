; Installs for one user, with no administrator.
!include common.nsh
!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
SetCompressor /SOLID lzma
InstallDir "$LOCALAPPDATA\Programs\Logit Lab"
BrandingText "Logit Lab ${VERSION}"

!define PYTHONW "$INSTDIR\runtime\pythonw.exe"
!define OWN_ICON "$INSTDIR\runtime\logitlab.ico"
!define SHORTCUT "$SMPROGRAMS\Logit Lab.lnk"
!define EXTENSION "Software\Classes\.logitlab"
!define HAND_IN "Software\Classes\.handin"
!define FILE_TYPE "Software\Classes\LogitLab.File"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\LogitLab"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${TOP}/../banner.bmp"
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH AspectFitHeight ; The page has the shape of its font.
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Logit Lab.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Farewell)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString Welcome ${LANG_ENGLISH} "Logit Lab is for learning and teaching logistic regression.$\r$\n$\r$\nIt installs for you alone, and needs no administrator, Python or network."
LangString Welcome ${LANG_SIMPCHINESE} "Logit Lab 用于逻辑回归的学习与教学。$\r$\n$\r$\n它只为当前用户安装，不需要管理员权限、Python 或网络。"
LangString Farewell ${LANG_ENGLISH} "Logit Lab will be removed. Your files, unsaved work and lesson progress stay."
LangString Farewell ${LANG_SIMPCHINESE} "即将卸载 Logit Lab。你的文件、未保存的内容和课程进度都会保留。"
LangString StillOpen ${LANG_ENGLISH} "Logit Lab is open. Save your work and close it, then choose Retry."
LangString StillOpen ${LANG_SIMPCHINESE} "Logit Lab 正在运行。请保存并关闭它，然后选择“重试”。"
LangString NotOurs ${LANG_ENGLISH} "$INSTDIR holds another program's files. Nothing was changed."
LangString NotOurs ${LANG_SIMPCHINESE} "$INSTDIR 中有其他程序的文件。未作任何更改。"

; Removes by name, so that whatever the user saved beside the program stays.
!macro RemoveProgram
  ; Windows lets nobody write to a library that is in use.
  ${DoWhile} ${FileExists} "$INSTDIR\runtime\python3.dll"
    ClearErrors
    FileOpen $0 "$INSTDIR\runtime\python3.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
  RMDir /r "$INSTDIR\runtime"
  RMDir /r "$INSTDIR\licences"
  Delete "$INSTDIR\Logit Lab.exe"
  Delete "$INSTDIR\logitlab.cmd"
  Delete "$INSTDIR\README.txt"
  Delete "$INSTDIR\Uninstall.exe"
!macroend

Section
  ; /D= can name any folder, and the uninstaller will remove these two whole.
  ${If} ${FileExists} "$INSTDIR\logitlab.cmd"
    !insertmacro RemoveProgram
  ${ElseIf} ${FileExists} "$INSTDIR\runtime"
  ${OrIf} ${FileExists} "$INSTDIR\licences"
    MessageBox MB_ICONSTOP "$(NotOurs)" /SD IDOK
    Abort
  ${EndIf}
  SetOutPath "$INSTDIR"
  ; First, so that an installation that is cut short is still known as ours.
  File "${TOP}/logitlab.cmd"
  File /r "${TOP}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"

  ; This is where the shortcut starts. It names pythonw itself, so that the taskbar can pin it.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "${SHORTCUT}" "${PYTHONW}" "${ARGUMENTS}" "${OWN_ICON}"

  WriteRegStr HKCU "${EXTENSION}" "" "LogitLab.File"
  WriteRegStr HKCU "${HAND_IN}" "" "LogitLab.File"
  WriteRegStr HKCU "${FILE_TYPE}" "" "Logit Lab"
  WriteRegStr HKCU "${FILE_TYPE}\DefaultIcon" "" "${OWN_ICON}"
  WriteRegStr HKCU "${FILE_TYPE}\shell\open" "FriendlyAppName" "Logit Lab"
  WriteRegStr HKCU "${FILE_TYPE}\shell\open\command" "" '"${PYTHONW}" ${ARGUMENTS} "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${LISTING}" DisplayName "Logit Lab"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${OWN_ICON}"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  RMDir "$INSTDIR"
  Delete "${SHORTCUT}"
  DeleteRegKey HKCU "${EXTENSION}"
  DeleteRegKey HKCU "${HAND_IN}"
  DeleteRegKey HKCU "${FILE_TYPE}"
  DeleteRegKey HKCU "${LISTING}"
  ${un.RefreshShellIcons}
SectionEnd
