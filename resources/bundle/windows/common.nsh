; Shared by the installer and the launcher. packing.py defines TOP, VERSION and OUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
Name "Logit Lab"
OutFile "${OUT}"

; -I keeps any other Python's packages and settings out.
!define ARGUMENTS "-I -m logitlab"
!define ICON "${TOP}/runtime/logitlab.ico"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "Logit Lab"
VIAddVersionKey /LANG=0 FileDescription "Logit Lab"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""
