; "Logit Lab.exe". A shortcut cannot point into a folder that moves, and a script opens a console.
!include common.nsh
!include FileFunc.nsh
Icon "${ICON}"
SilentInstall silent

Section
  ${GetParameters} $0
  ClearErrors
  Exec '"$EXEDIR\runtime\pythonw.exe" ${ARGUMENTS} $0'
  IfErrors 0 +2
    MessageBox MB_ICONSTOP "Extract the whole zip first: right-click it and choose Extract All.$\n$\n请先解压整个压缩包：右键单击它，选择“全部解压缩”。"
SectionEnd
