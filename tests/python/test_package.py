"""The stubs and the manual are true of the module."""

import ast
import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pdsreach
from pdsreach import _core

PACKAGE = Path(pdsreach.__file__).parent


def test_the_manual() -> None:
    page = "docs/python.md"
    text = re.sub(r"^```$", "", Path(page).read_text(), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted) == (0, text.count(">>> "))


def test_stubtest(tmp_path: Path) -> None:
    (tmp_path / "pdsreach").symlink_to(PACKAGE)
    (tmp_path / "allowed").write_text(r".*\.__init__")  # pybind11's, which nothing calls
    options = ["--concise", "--allowlist=allowed", "--ignore-unused-allowlist"]
    checked = subprocess.run(
        [sys.executable, "-m", "mypy.stubtest", *options, "pdsreach._core"],
        cwd=tmp_path,
        env={**os.environ, "MYPYPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_the_stubs_have_the_modules_parameters() -> None:
    """stubtest cannot see the signature of a compiled function, but its docstring has it."""

    def parameters(function: ast.FunctionDef) -> str:
        for argument in function.args.args + function.args.kwonlyargs:
            argument.annotation = None
        return ast.unparse(function.args)

    compared = 0
    stubs = ast.parse((PACKAGE / "_core.pyi").read_text())
    for scope in [stubs, *(each for each in stubs.body if isinstance(each, ast.ClassDef))]:
        owner = _core if scope is stubs else getattr(_core, scope.name, None)
        for stub in scope.body:
            if not isinstance(stub, ast.FunctionDef) or stub.args.posonlyargs:
                continue
            function = getattr(owner, stub.name, None)
            if callable(function):
                signature = function.__doc__.splitlines()[0]
                assert "::" not in signature
                assert parameters(ast.parse(f"def {signature}: ...").body[0]) == parameters(stub)
                compared += 1
    assert compared > 100
