"""Run the real MkDocs and Zensical commands on a small project of someone else's."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import urlopen

import pytest

PAGE = """\
---
title: Café
---

```python exec="on"
from helper import total
```

The total is $\\val{total}$.
"""
BUILDERS = {
    "mkdocs": ["mkdocs", "build"],
    "mkdocs quietly": ["mkdocs", "build", "--strict", "-q"],
    "zensical": ["zensical", "build"],
}


def launch(project, *command, **environment):
    paths = [str(project / "code"), *filter(None, [os.environ.get("PYTHONPATH")])]
    return subprocess.Popen(
        [sys.executable, "-m", *command],
        cwd=project,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def build(project, builder="mkdocs", **environment):
    with launch(project, *BUILDERS[builder], **environment) as process:
        return process.communicate()[0], process.returncode


@contextmanager
def serving(project, *command):
    """Run a preview, and give a function that waits for its page to show some text."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"

    def shown(text):
        for _ in range(300):
            with suppress(OSError), urlopen(f"http://{address}/", timeout=30) as response:
                if text in (page := response.read().decode()):
                    return page
            time.sleep(0.1)
        pytest.fail(f"the server never showed {text}")

    with launch(project, *command, "-a", address) as server:
        try:
            yield shown
        finally:
            server.terminate()
