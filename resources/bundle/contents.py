"""What each download carries. Patterns are as `fnmatch` reads them, so `*` crosses folders."""

from dataclasses import dataclass

PYTHON = "3.13"
# The app imports the first four. pyqtgraph imports the rest, though they go unused.
QT_MODULES = ("Core", "Gui", "Widgets", "Svg", "OpenGL", "OpenGLWidgets", "Test")


@dataclass(frozen=True)
class Target:
    name: str
    conda_platform: str
    wheel_platform: str
    site_packages: str
    # Of all that conda-forge installs, only these stay; and likewise of the folder PySide6.
    python_files: tuple[str, ...]
    qt_files: tuple[str, ...]


UNUSED_PYTHON = (
    *(f"*/{name}/*" for name in ("test", "idlelib", "tkinter", "turtledemo", "ensurepip", "venv")),
    *(f"*/{name}/*" for name in ("pydoc_data", "sqlite3", "curses", "site-packages", "config-*")),
    *(f"*/{name}.*" for name in ("_tkinter", "_sqlite3", "_ssl", "_hashlib", "readline")),
    *("*/_test*", "*/_ctypes_test*", "*/_curses*", "*/_xx*", "*/xx*", "*/__pycache__/*"),
)
UNUSED_PACKAGES = (
    *("bin/*", ".lock", "*.pyi", "*.lib", "*.a", "*.h", "*/direct_url.json"),
    *("numpy/*/tests/*", "numpy/tests/*", "numpy/random/_examples/*"),
    # The editor colours only Python.
    *("pygments/lexers/[!_p]*", "pygments/lexers/_[!_m]*", "pygments/lexers/p[!y]*"),
    *("pyqtgraph/examples/*", "PIL/_avif.*", "pillow.libs/libavif*", "shiboken6/lib/*"),
)
_QT = (
    "__init__.py",
    "_config.py",
    "_git_pyside_version.py",
    "support/*",
    *(f"Qt{module}.*" for module in QT_MODULES),
    *(f"*Qt6{module}.*" for module in QT_MODULES),
    "*pyside6.abi3.*",
    "*plugins/iconengines/*",
    *(f"*plugins/imageformats/*q{name}.*" for name in ("svg", "ico", "gif", "jpeg")),
    *(f"*plugins/platforms/*q{name}.*" for name in ("windows", "xcb", "wayland", "offscreen")),
    "*translations/qtbase_zh_CN.qm",
)

WINDOWS = Target(
    name="windows",
    conda_platform="win-64",
    wheel_platform="x86_64-pc-windows-msvc",
    site_packages="Lib/site-packages",
    python_files=(
        *("python*.exe", "python*.dll", "vcruntime140*.dll", "msvcp140*.dll", "zlib.dll"),
        *("DLLs/*.pyd", "Lib/*"),
        *(f"Library/bin/{name}*.dll" for name in ("ffi", "libbz2", "libexpat", "liblzma")),
        *(f"Library/bin/{name}*.dll" for name in ("libmpdec", "zlib")),
    ),
    qt_files=(*_QT, "msvcp140*.dll", "vcruntime140*.dll", "concrt140.dll"),
)
LINUX = Target(
    name="linux",
    conda_platform="linux-64",
    wheel_platform="x86_64-manylinux_2_34",
    site_packages=f"lib/python{PYTHON}/site-packages",
    python_files=(
        *("bin/python", f"bin/python{PYTHON}", f"lib/python{PYTHON}/*"),
        *(f"lib/lib{name}.so.*" for name in ("bz2", "expat", "ffi", "lzma", "mpdec", "uuid", "z")),
        # Qt needs these on X11, and many desktops come without them.
        *(f"lib/libxcb-{name}.so.*" for name in ("cursor", "icccm", "image", "keysyms")),
        *(f"lib/libxcb-{name}.so.*" for name in ("render-util", "util")),
    ),
    qt_files=(
        *_QT,
        *(f"Qt/lib/libQt6{name}.*" for name in ("DBus", "XcbQpa", "WaylandClient")),
        "Qt/lib/libicu*",
        "Qt/plugins/platformthemes/*",
        *(f"Qt/plugins/platforminputcontexts/lib{name}*" for name in ("compose", "ibus")),
        "Qt/plugins/wayland-decoration-client/*",
        "Qt/plugins/wayland-shell-integration/libxdg-shell.so",
    ),
)
# The ICU inside Qt's Linux wheel comes with no licence text, so that is taken from this one.
LINUX_EXTRAS = ("xcb-util-cursor", "xcb-util-wm", "xcb-util-keysyms", "icu=73")
