"""Fuzzes one reader with atheris: `python -m fuzz package|t3d|ini|cpp|uproject [--corpus FOLDER]`."""

import argparse
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["flxgate"]):
    from fuzz.seeds import seeds
    from fuzz.targets import TARGETS

SUFFIXES = {
    "package": (".uasset", ".umap"),
    "t3d": (".t3d", ".txt"),
    "ini": (".ini",),
    "cpp": (".h", ".cpp"),
    "uproject": (".uproject",),
}
LARGEST_SEED = 60_000

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("target", choices=TARGETS)
parser.add_argument("--seconds", type=int, default=600)
parser.add_argument("--corpus", type=Path, help="a folder of real files to start from as well")
options = parser.parse_args()

folder = Path(tempfile.mkdtemp(prefix=f"flxgate-fuzz-{options.target}-"))
real = (
    [path for path in options.corpus.rglob("*") if path.suffix.lower() in SUFFIXES[options.target]]
    if options.corpus
    else []
)
for number, data in enumerate(
    [*seeds(options.target), *(path.read_bytes() for path in real if path.stat().st_size < LARGEST_SEED)]
):
    (folder / f"seed-{number}").write_bytes(data)

print(f"Inputs, and any that fails, are kept in {folder}")
limits = [f"-max_total_time={options.seconds}", "-rss_limit_mb=1024", "-malloc_limit_mb=512", "-timeout=10"]
atheris.Setup([sys.argv[0], str(folder), f"-artifact_prefix={folder}/", *limits], TARGETS[options.target])
atheris.Fuzz()
