"""What the joiner asks of a module, since it renames things and cannot follow a name that is computed."""

import ast
from collections.abc import Iterator

from skywave.errors import SkywaveError

_BY_STRING = ("getattr", "setattr", "hasattr", "delattr")
_LOOK_AT_NAMES = ("globals", "locals", "vars", "dir", "eval", "exec", "__name__")
_AT_TOP = (ast.Import, ast.ImportFrom, ast.Assign, ast.FunctionDef, ast.ClassDef)


def refusal(module: str, node: ast.AST, reason: str) -> SkywaveError:
    return SkywaveError(
        f"Cannot build the firmware: {module}.py, line {getattr(node, 'lineno', 1)}, {reason}.",
        "Write it another way. If you have not changed that file, install Skywave again.",
    )


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.startswith("__")


def check_joinable(module: str, tree: ast.Module, package: str) -> None:
    for node, reason in _obstacles(tree, package):
        raise refusal(module, node, reason)


def _obstacles(tree: ast.Module, package: str) -> Iterator[tuple[ast.AST, str]]:
    classes = {one.name for one in tree.body if isinstance(one, ast.ClassDef)}
    for one in tree.body:
        if not isinstance(one, _AT_TOP) and not _is_docstring(one):
            yield one, "has more than imports, plain assignments, functions and classes at its top level"
        if isinstance(one, ast.Assign) and len(one.targets) > 1:
            yield one, "chains assignments at its top level"
    for node in ast.walk(tree):
        match node:
            case ast.Global() | ast.Nonlocal() | ast.NamedExpr() | ast.AsyncFunctionDef():
                yield node, "uses global, nonlocal, := or async"
            case ast.keyword(arg=None):
                yield node, "passes keywords with **"
            case ast.Name(id=name) if name in _LOOK_AT_NAMES:
                yield node, f"uses {name}"
            case ast.Call(func=ast.Name(id=call), args=[_, ast.Constant(value=str(name)), *_]):
                if call in _BY_STRING and is_private(name):
                    yield node, f"reaches {name} by a string"
            case ast.Attribute(value=owner, attr=name) if is_private(name) and ast.unparse(owner) != "self":
                yield node, f"reaches {name} from outside its object"
            case ast.Import(names=names) if any(one.name.partition(".")[0] == package for one in names):
                yield node, f"imports from {package} without `from`"
            case ast.ImportFrom(names=names) if node.level or any(one.name == "*" for one in names):
                yield node, "imports relatively or with *"
            case ast.ClassDef():
                if node not in tree.body:
                    yield node, "nests a class"
                if any(ast.unparse(base) not in {*classes, "Exception"} for base in node.bases):
                    yield node, "derives a class from one in another module"
                if not all(isinstance(one, ast.FunctionDef) or _is_docstring(one) for one in node.body):
                    yield node, "has more than methods in a class"


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
