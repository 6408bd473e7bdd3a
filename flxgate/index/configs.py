"""Finds and reads the files that say what a project is: its `.flxgate.yaml` and its `.uproject`."""

from collections.abc import Collection
from typing import BinaryIO

from flxgate import limits
from flxgate.errors import FatalError, ReadError
from flxgate.index import readers
from flxgate.index.store import Reader, Store
from flxgate.phrases import located
from flxgate.project.config import CONFIG_FILE, Config, Settings
from flxgate.project.descriptor import Descriptor
from flxgate.project.paths import folders_above
from flxgate.snapshot.base import read_text, refuse_conflicts

_UNKNOWN = "Until that is mended, the engine's version, the plugins and the modules that it gives are not known"


def read_config(store: Store, rule_names: Collection[str], project_folder: str) -> Config:
    """The nearest config file in or above the folder applies, alone."""

    def read(stream: BinaryIO, _: str) -> Settings:
        from flxgate.project.config_file import parse_config

        return parse_config(refuse_conflicts(read_text(stream, limits.SETTINGS_FILE_BYTES)), rule_names)

    reader = Reader("configs", Settings, read, seconds=0.005)
    for folder in folders_above(project_folder + CONFIG_FILE):
        if (path := folder + CONFIG_FILE) in store.snapshot.paths:
            if (settings := store.read_one(reader, path)) is not None:
                return Config(settings, folder)
            failure = store.failures_of(reader)[path]
            raise FatalError(f"{located(path, failure.line)}: {failure.explanation}")
        if (misnamed := f"{folder}.flxgate.yml") in store.snapshot.paths:
            raise FatalError(f"{misnamed} is not read under that name. Rename it to {CONFIG_FILE}")
    return Config(Settings())


def read_descriptor(store: Store, path: str) -> Descriptor:
    """One that cannot be read has no settings."""
    described = store.read_one(readers.DESCRIPTOR, path)
    if described is None:
        failure = store.failures_of(readers.DESCRIPTOR)[path]
        return Descriptor(failure=ReadError(failure.cause, failure.line, mend=_UNKNOWN).of(path))
    return described
