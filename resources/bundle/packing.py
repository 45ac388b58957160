"""Adding each system's launchers to the assembled folder, and packing it."""

import shutil
import tarfile
from pathlib import Path

from PIL import Image
from runtime import HERE, PROJECT, VERSION, run

ICON = PROJECT / "resources" / "icons" / "app.svg"


def pack_linux(top: Path, out: Path) -> list[Path]:
    for name in ("logitlab", "add-to-menu"):
        Path(shutil.copy(HERE / "linux" / name, top)).chmod(0o755)
    shutil.copy(ICON, top / "runtime" / "logitlab.svg")

    def ownerless(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        member.mode = 0o755 if member.mode & 0o100 else 0o644
        return member

    print("Packing the tarball", flush=True)
    tarball = out / f"{top.name}.tar.xz"
    with tarfile.open(tarball, "w:xz", preset=3) as archive:
        archive.add(top, top.name, filter=ownerless)
    return [tarball]


def pack_windows(top: Path, out: Path) -> list[Path]:
    icon = draw_icon()
    sizes = [(side, side) for side in (16, 24, 32, 48, 64, 256)]
    icon.save(top / "runtime" / "logitlab.ico", sizes=sizes, bitmap_format="bmp")
    # The side of the installer's first page, at twice its size and in the icon's own ground.
    banner = Image.new("RGB", (328, 628), "#1b2433")
    banner.paste(icon, (36, 150), icon)
    banner.save(top.parent / "banner.bmp")
    script = (HERE / "windows" / "logitlab.cmd").read_text(encoding="ascii")
    (top / "logitlab.cmd").write_text(script, encoding="ascii", newline="\r\n")

    def compile_nsis(script: str, program: Path) -> Path:
        defines = (f"-DTOP={top}", f"-DVERSION={VERSION}", f"-DOUT={program}")
        run("makensis", "-V2", "-INPUTCHARSET", "UTF8", *defines, HERE / "windows" / script)
        return program

    compile_nsis("launcher.nsi", top / "Logit Lab.exe")
    print("Packing the zip and the installer", flush=True)
    portable = shutil.make_archive(str(out / top.name), "zip", top.parent, top.name)
    return [compile_nsis("installer.nsi", out / f"{top.name}-setup.exe"), Path(portable)]


def draw_icon() -> Image.Image:
    # Imported here, so that the tarball can be built where Qt's system libraries are missing.
    from PIL import ImageQt
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    picture = QImage(256, 256, QImage.Format.Format_ARGB32)
    picture.fill(0)
    with QPainter(picture) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    return ImageQt.fromqimage(picture)
