"""Joins the firmware's modules, with numbers in place and as few distinct names as it can.

A board keeps every module's dictionary and every distinct name in its heap. So modules become one, and their
top-level names, parameters and private attributes borrow the names of public attributes, which are in the
heap anyway. A module that is imported inside a function stays a file of its own, to be loaded and dropped.
"""

import ast
import builtins
import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from skywave._radio.build.joinable import check_joinable, is_private, refusal

Function = ast.FunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def join_modules(package: Path, entry: str, apart: tuple[str, ...] = ()) -> dict[str, str]:
    """Source by module: `entry` with all that it imports from the package, and each that is loaded late.

    Public top-level names are kept in those modules only. Those `apart` are left out.
    """
    joiner = _Joiner(package, entry, apart)
    while waiting := [name for name in (entry, *joiner.late) if name not in joiner.bodies]:
        joiner.join(waiting[0])
    used = {name: _names_read(body) for name, body in joiner.bodies.items()}
    wanted = set().union(*used.values(), joiner.kept)
    for name, body in joiner.bodies.items():
        body[:] = [one for one in body if not _is_table(one) or wanted.intersection(_bound_in(one))]
        if needed := sorted(used[name] & joiner.defined[entry].keys() - joiner.defined[name].keys()):
            body.insert(0, ast.ImportFrom(f"{package.name}.{entry}", list(map(ast.alias, needed)), 0))
    return {name: _source(ast.Module(body, [])) for name, body in joiner.bodies.items()}


def _names_read(body: list[ast.stmt]) -> set[str]:
    names = (one for top in body for one in ast.walk(top) if isinstance(one, ast.Name))
    return {one.id for one in names if isinstance(one.ctx, ast.Load)}


def _is_table(node: ast.stmt) -> bool:
    """Plain data, which is left out if only the host reads it."""
    data = (ast.Constant, ast.Tuple, ast.Dict, ast.Load)
    return isinstance(node, ast.Assign) and all(isinstance(one, data) for one in ast.walk(node.value))


def _source(tree: ast.Module) -> str:
    """Bytecode numbers names as they come, and the first 128 take one byte, so the commonest come first."""
    uses = Counter(node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute))
    tops = {*_bound_in(tree), *dir(builtins)}
    uses.update(node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id in tops)
    never_run = ".".join(["__name__ or None", *(name for name, _ in uses.most_common(124))])
    for node in ast.walk(tree):
        # MicroPython builds no tuple for `a, b = c, d`, but would with the brackets that unparse adds.
        match node:
            case ast.Assign(targets=[ast.Tuple()], value=ast.Tuple(elts=[_, _, *_])):
                node.value = ast.Name(ast.unparse(node.value)[1:-1], ast.Load())
    return f"{never_run}\n{ast.unparse(ast.fix_missing_locations(tree))}"


def _read(path: Path) -> ast.Module:
    tree = ast.parse(path.read_text(encoding="utf-8"))
    for_typing = ("TYPE_CHECKING =", "if TYPE_CHECKING:")
    tree.body = [one for one in tree.body if not ast.unparse(one).startswith(for_typing)]
    return tree


def _bound_in(node: ast.AST) -> Iterator[str]:
    """The names that this node binds, without those of the scopes inside it."""
    if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        yield node.id
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler) and node.name:
        yield node.name
    if not isinstance(node, Function | Comprehension | ast.ClassDef):
        for child in ast.iter_child_nodes(node):
            yield from _bound_in(child)


def _number(node: ast.expr) -> ast.Constant | None:
    arithmetic = (ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)
    parts = [one for one in ast.walk(node) if not isinstance(one, arithmetic)]
    if all(isinstance(one, ast.Constant) and type(one.value) is int for one in parts):
        return ast.Constant(eval(ast.unparse(node)))
    return None


class _Joiner:
    def __init__(self, package: Path, entry: str, apart: tuple[str, ...]) -> None:
        self.package, self.entry, self.apart = package.name, entry, apart
        self.trees = {path.stem: _read(path) for path in sorted(package.glob("*.py"))}
        nodes = [node for tree in self.trees.values() for node in ast.walk(tree)]
        self.keywords = {node.arg for node in nodes if isinstance(node, ast.keyword)}
        variables = {node.id for node in nodes if isinstance(node, ast.Name)}
        variables |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        variables |= {name for tree in self.trees.values() for name in _bound_in(tree)}
        variables |= {name for node in nodes if isinstance(node, ast.alias) for name in _bound_in(node)}
        variables |= {node.name for node in nodes if isinstance(node, ast.ExceptHandler) and node.name}
        attributes = Counter(node.attr for node in nodes if isinstance(node, ast.Attribute))
        functions = (node for node in nodes if isinstance(node, ast.FunctionDef))
        variables |= {name for one in functions for line in one.body for name in _bound_in(line)}
        self._public = [name for name, _ in attributes.most_common() if not name.startswith("_")]
        self.set_from_outside = {
            node.attr
            for node in nodes
            if isinstance(node, ast.Attribute)
            and not (isinstance(node.ctx, ast.Load) or ast.unparse(node.value) == "self")
        }
        self.spare_names = self.names_other_than({*variables, *dir(builtins)})
        self.parameters: dict[tuple[int, int], str] = defaultdict(self.spare_names.__next__)
        """By how deeply the function is nested, and by place."""
        self.meanings: dict[str, dict[str, ast.expr]] = {}
        """What each module's top-level names have become."""
        self.homes: dict[str, str] = {}
        """The file that each module went into."""
        self.bodies: dict[str, list[ast.stmt]] = {}
        self.defined: dict[str, dict[str, str]] = defaultdict(dict)
        """In each file, its top-level names and what they stand for."""
        self.kept: set[str] = set()
        self.late: list[str] = []

    def names_other_than(self, taken: set[str]) -> Iterator[str]:
        made_up = (f"_{number}" for number in itertools.count())
        return (name for name in itertools.chain(self._public, made_up) if name not in taken)

    def join(self, name: str) -> None:
        self.bodies[name] = []
        self.add(name, name)

    def add(self, name: str, home: str) -> dict[str, ast.expr]:
        if name not in self.meanings:
            check_joinable(name, self.trees[name], self.package)
            self.meanings[name], self.homes[name] = {}, home
            statements = _Module(self, name, home).rewrite(self.trees[name])
            self.bodies[home] += statements
        elif name == home or self.homes[name] not in (home, self.entry):
            raise refusal(name, self.trees[name], f"is needed in both {self.homes[name]} and {home}")
        return self.meanings[name]


class _Module(ast.NodeTransformer):
    def __init__(self, joiner: _Joiner, name: str, home: str) -> None:
        self._joiner, self._name, self._home = joiner, name, home
        self._meanings = joiner.meanings[name]
        self._modules: dict[str, dict[str, ast.expr]] = {}
        self._scopes: list[dict[str, str]] = []
        nodes = list(ast.walk(joiner.trees[name]))
        taken = {node.attr for node in nodes if isinstance(node, ast.Attribute)} | joiner.set_from_outside
        taken |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        taken |= {str(node.value) for node in nodes if isinstance(node, ast.Constant)}
        self._private: dict[str, str] = defaultdict(joiner.names_other_than(taken).__next__)

    def rewrite(self, tree: ast.Module) -> list[ast.stmt]:
        for name, times in Counter(_bound_in(tree)).items():
            if times > 1:
                raise refusal(self._name, tree, f"defines {name} twice")
        tree.body = [one for one in tree.body if not self._absorb_import(one)]
        tree.body = [one for one in tree.body if not self._absorb_definition(one)]
        self.generic_visit(tree)
        return tree.body

    def _own_modules(self, node: ast.ImportFrom) -> list[str]:
        package, _, module = (node.module or "").partition(".")
        names = [module or alias.name for alias in node.names] if package == self._joiner.package else []
        return [name for name in names if name not in self._joiner.apart]

    def _absorb_import(self, node: ast.stmt) -> bool:
        """Says whether it was of the package's own modules, and so has no more to do."""
        if not isinstance(node, ast.Import | ast.ImportFrom):
            return False
        if isinstance(node, ast.Import) or not (modules := self._own_modules(node)):
            for alias in node.names:
                self._define(node, next(_bound_in(alias)), f"{getattr(node, 'module', '')} {alias.name}")
            return False
        if len(modules) < len(node.names):
            raise refusal(self._name, node, "imports joined and unjoined modules in one statement")
        for alias, module in zip(node.names, modules, strict=True):
            meanings = self._joiner.add(module, self._home)
            if node.module == self._joiner.package:
                self._modules[alias.asname or alias.name] = meanings
            else:
                self._meanings[alias.asname or alias.name] = self._member(node, meanings, alias.name)
        return True

    def _absorb_definition(self, node: ast.stmt) -> bool:
        """Names what the statement defines, and says whether it only defined numbers."""
        if not isinstance(node, ast.Assign | ast.FunctionDef | ast.ClassDef):
            return False
        names = list(_bound_in(node))
        if isinstance(node, ast.Assign) and names:
            values = node.value.elts if len(names) > 1 and isinstance(node.value, ast.Tuple) else [node.value]
            numbers = [number for value in values if (number := _number(self.visit(_copy(value))))]
            if len(numbers) == len(names):
                self._meanings.update(zip(names, numbers, strict=True))
                return True
        for name in names:
            kept = self._name == self._home and not name.startswith("_")
            new = name if kept else next(self._joiner.spare_names)
            self._define(node, new, f"{self._name}.{name}")
            self._meanings[name] = ast.Name(new, ast.Load())
            self._joiner.kept.update([name] if kept else [])
        return False

    def _define(self, node: ast.AST, name: str, meaning: str) -> None:
        if hasattr(builtins, name) or self._joiner.defined[self._home].setdefault(name, meaning) != meaning:
            raise refusal(self._name, node, f"gives {name} a meaning that another module does not share")

    def _member(self, node: ast.AST, meanings: dict[str, ast.expr], name: str) -> ast.expr:
        if name not in meanings:
            raise refusal(self._name, node, f"takes {name} from a module that has not defined it")
        return meanings[name]

    def _local(self, name: str) -> str | None:
        return next((scope[name] for scope in reversed(self._scopes) if name in scope), None)

    def _attribute(self, name: str) -> str:
        return self._private[name] if is_private(name) else name

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        if modules := self._own_modules(node):
            if any(self._local(name) != name for name in _bound_in(node)):
                raise refusal(self._name, node, "imports into a parameter")
            self._joiner.late += modules
        return node

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if local := self._local(node.id):
            return ast.Name(local, node.ctx)
        if node.id in self._modules:
            raise refusal(self._name, node, f"uses the module {node.id} as a value")
        meaning = self._meanings.get(node.id, node)
        return ast.Name(meaning.id, node.ctx) if isinstance(meaning, ast.Name) else meaning

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        owner = node.value
        if isinstance(owner, ast.Name) and owner.id in self._modules and not self._local(owner.id):
            if not isinstance(node.ctx, ast.Load):
                raise refusal(self._name, node, f"changes {owner.id}.{node.attr}")
            return self._member(node, self._modules[owner.id], node.attr)
        return ast.Attribute(self.visit(owner), self._attribute(node.attr), node.ctx)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        return ast.Assign([self.visit(node.target)], self.visit(node.value)) if node.value else ast.Pass()

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.stmt:
        methods = {one: self._attribute(one.name) for one in node.body if isinstance(one, ast.FunctionDef)}
        self.generic_visit(node)
        for method, name in methods.items():
            method.name = name
        node.name = ast.unparse(self._meanings[node.name])
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.name = self._local(node.name) or ast.unparse(self._meanings.get(node.name, ast.Name(node.name)))
        node.decorator_list, node.returns = list(map(self.visit, node.decorator_list)), None
        scope = self._scope(node.args, node.body)
        self._scopes.append(scope)
        node.body = list(map(self.visit, node.body))
        self._scopes.pop()
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        self._scopes.append(self._scope(node.args, []))
        node.body = self.visit(node.body)
        self._scopes.pop()
        return node

    def _scope(self, arguments: ast.arguments, body: list[ast.stmt]) -> dict[str, str]:
        """Parameters' names are stored in the heap too; those of other locals are not."""
        arguments.defaults = list(map(self.visit, arguments.defaults))
        arguments.kw_defaults = [one and self.visit(one) for one in arguments.kw_defaults]
        scope = {name: name for line in body for name in _bound_in(line)}
        parameters = [one for one in ast.iter_child_nodes(arguments) if isinstance(one, ast.arg)]
        for place, parameter in enumerate(parameters):
            kept = parameter.arg in self._joiner.keywords or parameter.arg in scope
            new = parameter.arg if kept else self._joiner.parameters[len(self._scopes), place]
            scope[parameter.arg] = parameter.arg = new
            parameter.annotation = None
        return scope

    def _visit_comprehension(self, node: Comprehension) -> ast.AST:
        first = node.generators[0]
        source, first.iter = self.visit(first.iter), ast.Constant(None)
        self._scopes.append({name: name for loop in node.generators for name in _bound_in(loop.target)})
        self.generic_visit(node)
        self._scopes.pop()
        first.iter = source
        return node

    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = _visit_comprehension


def _copy(node: ast.expr) -> ast.expr:
    return ast.parse(ast.unparse(node), mode="eval").body
