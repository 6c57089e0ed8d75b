"""Joins the firmware's modules into one, with numbers in place and private names shortened.

A board keeps every module's dictionary and every distinct name in its heap, where Wi-Fi leaves little room.
The firmware must therefore use `_private` attributes only inside their own module, and never by string.
"""

import ast
import itertools
import string
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Function = ast.FunctionDef | ast.Lambda


def join_modules(package: Path, entry: str, apart: tuple[str, ...]) -> str:
    """The source of `entry` and all that it imports from the package, except the modules kept `apart`."""
    joiner = _Joiner(package, entry, apart)
    joiner.add(entry)
    return ast.unparse(ast.fix_missing_locations(ast.Module(joiner.body, [])))


def _short_names(prefix: str) -> Iterator[str]:
    for size in itertools.count(1):
        yield from (prefix + "".join(one) for one in itertools.product(string.ascii_letters, repeat=size))


def _stored_names(node: ast.AST) -> list[str]:
    return [one.id for one in ast.walk(node) if isinstance(one, ast.Name) and isinstance(one.ctx, ast.Store)]


def _number(node: ast.expr) -> ast.Constant | None:
    arithmetic = (ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)
    parts = [one for one in ast.walk(node) if not isinstance(one, arithmetic)]
    if all(isinstance(one, ast.Constant) and type(one.value) is int for one in parts):
        return ast.Constant(eval(ast.unparse(node)))
    return None


class _Joiner:
    def __init__(self, package: Path, entry: str, apart: tuple[str, ...]) -> None:
        self.package, self.entry, self.apart = package, entry, apart
        self.body: list[ast.stmt] = []
        self.global_names = _short_names("_")
        self.meanings: dict[str, dict[str, ast.expr]] = {}
        """What each module's top-level names have become."""

    def add(self, name: str) -> dict[str, ast.expr]:
        if name not in self.meanings:
            self.meanings[name] = {}
            tree = ast.parse((self.package / f"{name}.py").read_text(encoding="utf-8"))
            statements = _Module(self, name).rewrite(tree)
            self.body += statements
        return self.meanings[name]


class _Module(ast.NodeTransformer):
    def __init__(self, joiner: _Joiner, name: str) -> None:
        self._joiner = joiner
        self._keeps_names = name == joiner.entry
        self._meanings = joiner.meanings[name]
        self._modules: dict[str, dict[str, ast.expr]] = {}
        self._scopes: list[dict[str, str]] = []
        self._private: dict[str, str] = defaultdict(_short_names("_").__next__)

    def rewrite(self, tree: ast.Module) -> list[ast.stmt]:
        tree.body = [one for one in tree.body if not self._is_for_typing(one)]
        imports = [one for one in tree.body if isinstance(one, ast.ImportFrom)]
        tree.body = [one for one in tree.body if not (one in imports and self._absorb_import(one))]
        tree.body = [one for one in tree.body if not self._absorb_definition(one)]
        self.generic_visit(tree)
        return tree.body

    @staticmethod
    def _is_for_typing(node: ast.stmt) -> bool:
        return ast.unparse(node).startswith(("TYPE_CHECKING =", "if TYPE_CHECKING:"))

    def _absorb_import(self, node: ast.stmt) -> bool:
        assert isinstance(node, ast.ImportFrom)
        package, _, module = (node.module or "").partition(".")
        if package != self._joiner.package.name or module in self._joiner.apart:
            return False
        for alias in node.names:
            if module:
                self._meanings[alias.name] = self._joiner.add(module)[alias.name]
            else:
                self._modules[alias.name] = self._joiner.add(alias.name)
        return True

    def _absorb_definition(self, node: ast.stmt) -> bool:
        """Names what the statement defines, and says whether it only defined numbers."""
        if isinstance(node, ast.Assign):
            names = _stored_names(node.targets[0])
            values = node.value.elts if len(names) > 1 and isinstance(node.value, ast.Tuple) else [node.value]
            numbers = [number for value in values if (number := _number(self.visit(_copy(value))))]
            if len(numbers) == len(names):
                self._meanings.update(zip(names, numbers, strict=True))
                return True
        else:
            names = [node.name] if isinstance(node, ast.FunctionDef | ast.ClassDef) else []
        for name in names:
            kept = self._keeps_names and not name.startswith("_")
            self._meanings[name] = ast.Name(name if kept else next(self._joiner.global_names))
        return False

    def _local(self, name: str) -> str | None:
        return next((scope[name] for scope in reversed(self._scopes) if name in scope), None)

    def _attribute(self, name: str) -> str:
        return self._private[name] if name.startswith("_") and not name.startswith("__") else name

    def visit_Name(self, node: ast.Name) -> ast.expr:
        local = self._local(node.id)
        return ast.Name(local) if local else self._meanings.get(node.id, node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        owner = node.value
        if isinstance(owner, ast.Name) and owner.id in self._modules and not self._local(owner.id):
            return self._modules[owner.id][node.attr]
        return ast.Attribute(self.visit(owner), self._attribute(node.attr))

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        """MicroPython builds no tuple for `a, b = c, d`, but would with the brackets that unparse adds."""
        self.generic_visit(node)
        if isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple):
            node.value = ast.Name(ast.unparse(node.value)[1:-1])
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.stmt:
        methods = {one: self._attribute(one.name) for one in node.body if isinstance(one, ast.FunctionDef)}
        self.generic_visit(node)
        for method, name in methods.items():
            method.name = name
        node.name = ast.unparse(self._meanings[node.name])
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if not self._scopes and node.name in self._meanings:
            node.name = ast.unparse(self._meanings[node.name])
        node.returns = None
        return self.visit_Lambda(node)

    def visit_Lambda(self, node: Function) -> ast.AST:
        """Parameters' names are stored in the heap too; those of other locals are not."""
        scope = {name: name for name in _stored_names(node)}
        for place, parameter in enumerate(node.args.args):
            scope[parameter.arg] = f"p{len(self._scopes)}{place}"
            parameter.arg, parameter.annotation = scope[parameter.arg], None
        self._scopes.append(scope)
        self.generic_visit(node)
        self._scopes.pop()
        return node


def _copy(node: ast.expr) -> ast.expr:
    return ast.parse(ast.unparse(node), mode="eval").body
