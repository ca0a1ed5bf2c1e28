"""The player's files, for the commands that must answer sooner than `p2p.Home` could be loaded."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple, Self


class Folders(NamedTuple):
    """The same places as a `Home` has. `data` holds the seats and the records."""

    settings: Path
    data: Path

    @classmethod
    def find(cls) -> Self:
        if chosen := os.environ.get("TALONG_HOME"):
            folder = Path(chosen).expanduser().absolute()
            return cls(folder / "settings.toml", folder)

        import platformdirs

        usual = platformdirs.PlatformDirs("talong", appauthor=False)
        return cls(usual.user_config_path / "settings.toml", usual.user_data_path)


def replace_file(path: Path, data: bytes) -> None:
    """A crash leaves the old file or the new one. A symbolic link stays, and its target changes."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
