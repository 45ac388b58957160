"""Name the formats that hold tables but are not read, so that the user knows what to do."""

from pathlib import Path

from engine.messages import InputError, tr

_SIGNATURES = {
    b"$FL2": "SPSS (.sav)",
    b"$FL3": "SPSS (.zsav)",
    b"<stata_dta>": "Stata (.dta)",
    **{
        bytes([release, order, 1, 0]): "Stata (.dta)"
        for release in range(102, 116)
        for order in (1, 2)
    },
    b"MATLAB 5.0 MAT": "MATLAB (.mat)",
    b"MATLAB 7.3 MAT": "MATLAB (.mat)",
    b"\x93NUMPY": "NumPy (.npy)",
    b"PAR1\x15": "Parquet",
    b"ARROW1\0": "Feather",
    b"\x89HDF": "HDF5",
    b"SQLite format 3\0": "SQLite",
    b"%PDF-": "PDF",
}
# These have no signature of their own, or not always.
_SUFFIXES = {
    ".sav": "SPSS",
    ".dta": "Stata",
    ".mat": "MATLAB",
    ".npy": "NumPy",
    ".npz": "NumPy",
    ".sas7bdat": "SAS",
    ".xpt": "SAS",
    ".rds": "R",
    ".rda": "R",
    ".rdata": "R",
    ".omv": "jamovi",
    ".jasp": "JASP",
    ".pkl": "Python pickle",
    ".numbers": "Numbers",
    ".xlsb": "Excel binary",
}


def refuse_other_formats(path: Path, data: bytes) -> None:
    name = next((name for start, name in _SIGNATURES.items() if data.startswith(start)), None)
    suffix = path.suffix.lower()
    if name is None and suffix in _SUFFIXES and b"\0" in data[:512]:
        name = f"{_SUFFIXES[suffix]} ({suffix})"
    if name:
        message = tr("This file's format is {format}, which is not read. Save the table as CSV.")
        raise InputError(message.format(format=name))
