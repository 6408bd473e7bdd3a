"""The repositories that the benchmark runs on."""

import hashlib
import shutil
import subprocess

from tests.support.assets import blueprint, call, chain, custom_event, texture
from tests.support.package_writer import to_package
from tests.support.project import Project, copy_writable


def committed_corpus(corpus, folder, copies=1):
    project = Project(folder)
    for number in range(copies):
        copy_writable(corpus / "blueprints", folder / f"Copy{number}" if copies > 1 else folder)
    project.git("init")
    project.git("config", "user.name", "Benchmark")
    project.git("config", "user.email", "benchmark@example.invalid")
    project.git("config", "gc.auto", "0")
    project.flxgate("export")
    project.commit_all()
    return project


def with_art(original, folder, count, *, in_lfs):
    """Each asset has content of its own and needs two others. They go straight into the index."""
    shutil.copytree(original.root, folder)
    project = Project(folder)
    names = [f"/Game/Art/Set{number // 100}/T_Surface_{number}" for number in range(count)]
    stream = [b"commit refs/heads/art\ncommitter Benchmark <benchmark@example.invalid> 0 +0000\ndata 0\nfrom HEAD\n"]
    for number, name in enumerate(names):
        data = to_package(texture(name, names[number // 2], names[number // 100]), padding=2048)
        if in_lfs:
            oid = hashlib.sha256(data).hexdigest()
            project.write(f".git/lfs/objects/{oid[:2]}/{oid[2:4]}/{oid}", data)
            data = f"version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize {len(data)}\n".encode()
        stream.append(b"M 100644 inline Content/%s.uasset\ndata %d\n%s\n" % (name[6:].encode(), len(data), data))
    subprocess.run(["git", "fast-import", "--quiet"], input=b"".join(stream), cwd=folder, check=True)
    project.git("reset", "--quiet", "--no-refresh", "art")
    return project


def one_long_graph(folder, nodes, form):
    project = Project(folder)
    project.add(blueprint("/Game/BP_Long", *chain(custom_event("Go"), *(call("Step") for _ in range(nodes)))), form)
    project.export()
    return project
