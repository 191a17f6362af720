"""Imports run one way, so that a student's notebook needs only the scientific stack."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from importlib.util import resolve_name

import pytest

from courses import CHECKOUT, run

PACKAGE = CHECKOUT / "lib" / "regbook"
PUBLISHING = ("regbook.publish", "sphinx", "docutils", "jupyter_book", "myst_nb", "typst", "lxml")
FORBIDDEN = {
    "data": ("regbook.stats", "regbook.present", "matplotlib", *PUBLISHING),
    "stats": ("regbook.present", "matplotlib", *PUBLISHING),
    "present": PUBLISHING,
}


def imports_in(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = ".".join(file.relative_to(PACKAGE.parent).parent.parts)
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", FORBIDDEN)
def test_a_layer_imports_nothing_above_it(layer):
    imports = [
        (file, name) for file in (PACKAGE / layer).rglob("*.py") for name in imports_in(file)
    ]
    assert imports
    assert [each for each in imports if each[1].startswith(FORBIDDEN[layer])] == []


def test_every_package_that_the_code_imports_is_declared():
    def plain(name):
        return re.split("[<>=]", name)[0].lower().replace("_", "-")

    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared, providers = set(map(plain, project["dependencies"])), packages_distributions()
    imported = {name.partition(".")[0] for f in PACKAGE.rglob("*.py") for name in imports_in(f)}
    outside = imported - sys.stdlib_module_names - {"regbook"}
    assert len(outside) > 30
    assert [name for name in outside if not declared & set(map(plain, providers[name]))] == []


def test_everything_that_regbook_exports_loads_without_the_publisher():
    loaded = run(sys.executable, "-c", "from regbook import *; import sys; print(*sys.modules)")
    modules = loaded.stdout.split()
    assert "regbook.stats.tidy" in modules, loaded.stderr
    assert [name for name in modules if name.startswith(PUBLISHING)] == []
