import os
import sys

from hypothesis import HealthCheck, settings

from tests.tools.update_translations import compile_catalogues

# The same examples on every run, and no deadline for a busy machine to miss.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

if sys.platform == "win32" and "WINEPREFIX" in os.environ:
    import _winapi

    # Wine 8 aborts in this call. Without it, `shutil` copies by reading and writing.
    vars(_winapi).pop("CopyFile2", None)


def pytest_configure(config):
    """No test reads a stale translation. Parallel workers start later, and find them compiled."""
    if not hasattr(config, "workerinput"):
        compile_catalogues()
