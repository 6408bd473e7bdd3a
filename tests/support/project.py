"""A project on disk, driven through the flxgate command and git."""

import contextlib
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from flxgate.cli.main import main
from tests.support.dump_writer import to_dump
from tests.support.package_writer import to_package

CHECKOUT = Path(__file__).parents[2]
FLXGATE = [sys.executable, "-P", "-m", "flxgate"]
BLUEPRINTS, ROOMS, ASSETS = "Saved/BlueprintExports", "Intermediate/RoomExport", "Saved/AssetExports"

# For steps that only set a scene. Git LFS's hooks start several processes, and matter only to lockable files.
# The path is a file's, as Git LFS would put its hooks into any folder named here.
NO_HOOKS = ("-c", f"core.hooksPath={__file__}")


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def text(self):
        return self.out + self.err


def run_process(command, folder, **options):
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", **options)
    return Run(done.returncode, done.stdout, done.stderr)


def copy_writable(source, destination):
    shutil.copytree(source, destination, copy_function=shutil.copyfile, dirs_exist_ok=True)
    for folder in (destination, *(path for path in destination.rglob("*") if path.is_dir())):
        folder.chmod(0o755)


def rules_of(findings):
    return sorted(finding["rule"] for finding in findings)


class Project:
    def __init__(self, root):
        self.root = root

    def __truediv__(self, path):
        return self.root / path

    def write(self, path, content):
        file = self / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, path):
        return (self / path).read_bytes().decode()

    def edit(self, path, old, new):
        text = self.read(path)
        assert old in text
        self.write(path, text.replace(old, new, 1))

    def add(self, asset, form="package", folder="", **options):
        """Saves an asset where its package name puts it."""
        stem = f"{folder}Content/{asset.package.split('/', 2)[2]}"
        if form == "dump":
            return self.write(f"{stem}.t3d", to_dump(asset, **options))
        suffix = ".umap" if asset.objects[0].kind.endswith(".World") else ".uasset"
        return self.write(stem + suffix, to_package(asset, **options))

    def files(self, folder=""):
        paths = (path for path in (self / folder).rglob("*") if path.is_file() and ".git" not in path.parts)
        return {path.relative_to(self / folder).as_posix(): path.read_bytes() for path in paths}

    def flxgate(self, *arguments):
        out, err = io.StringIO(), io.StringIO()
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            try:
                status = main(["-C", str(self.root), *map(str, arguments)])
            except SystemExit as stop:
                status = stop.code
        assert "Traceback" not in err.getvalue(), err.getvalue()
        assert "flxgate failed on it" not in out.getvalue() + err.getvalue(), out.getvalue()
        return Run(status, out.getvalue(), err.getvalue())

    def export(self, *arguments):
        run = self.flxgate("export", *arguments)
        assert run.status == 0, run.text
        return run

    def findings(self, *arguments):
        """Of the working tree, unless the arguments say otherwise."""
        return self.index_findings(*(arguments or ["--all"]))

    def index_findings(self, *arguments):
        run = self.flxgate("check", "--format", "json", *arguments)
        assert run.status in (0, 1), run.text
        findings = json.loads(run.out)["findings"]
        assert run.status == any(finding["severity"] == "error" for finding in findings)
        return findings

    def exported_findings(self):
        self.export()
        return self.findings()

    def graph(self, blueprint, name="EventGraph"):
        return self.read(f"{BLUEPRINTS}/{blueprint}/{name}.txt")

    def room(self, name):
        return json.loads(self.read(f"{ROOMS}/{name}.json"))

    def try_git(self, *arguments, **options):
        return run_process(["git", *map(str, arguments)], self.root, **options)

    def git(self, *arguments, **options):
        run = self.try_git(*arguments, **options)
        assert run.status == 0, run.text
        return run.out

    def commit_all(self, *options, message="Change"):
        self.git("add", "-A")
        self.git(*NO_HOOKS, "commit", "--allow-empty", "-m", message, *options)

    def export_and_commit(self):
        self.export()
        self.commit_all()

    def use_lfs(self):
        self.git("lfs", "install", "--local")
        self.git("lfs", "track", "*.uasset", "*.umap", "*.usd")

    def clone_pointers(self, destination):
        """A clone with none of the LFS content."""
        self.git("clone", self.root.as_uri(), destination, env=os.environ | {"GIT_LFS_SKIP_SMUDGE": "1"})
        clone = Project(destination)
        clone.git("lfs", "install", "--local", "--skip-smudge")
        return clone

    def fetched(self):
        listing = (line.split(" ", 2) for line in self.git("lfs", "ls-files", "--long").splitlines())
        return sorted(path for oid, _, path in listing if list((self / ".git/lfs").rglob(oid)))

    def clone(self, destination, *options):
        self.git("clone", *options, self.root.as_uri(), destination)
        return Project(destination)
