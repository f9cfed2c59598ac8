"""Write signatures in names that a reader can look up. This extends Griffe, the parser.

| A private | Is shown as |
|---|---|
| Alias or constant | Its value |
| Type variable | What it may be |
| Protocol | The public classes that meet it |
| Base class | Its own bases |
| Class in a union | Nothing, since users never have one |

hooks.py fails the build if a private name still shows.
"""

from dataclasses import fields, replace
from functools import reduce

import griffe


class InPublicNames(griffe.Extension):
    def on_package(self, *, pkg, **kwargs):
        self._package = pkg
        self._public = {thing.path: thing for thing in _exported(pkg)}

    def on_function(self, *, func, **kwargs):
        func.returns = self._spelt_out(func.returns)
        for parameter in func.parameters:
            parameter.annotation = self._spelt_out(parameter.annotation)
            parameter.default = self._spelt_out(parameter.default)

    def on_attribute(self, *, attr, **kwargs):
        attr.annotation = self._spelt_out(attr.annotation)

    def on_class(self, *, cls, **kwargs):
        if cls.path not in self._public:
            return
        cls.members.update(cls.inherited_members)  # which would be lost with the private bases
        cls.bases = list(self._public_bases(cls))
        if any(parameter.name.startswith("_") for parameter in cls.parameters):
            unsaid = griffe.Parameters(griffe.Parameter("..."))  # only the package makes one
            cls.members["__init__"] = griffe.Function("__init__", parameters=unsaid, parent=cls)

    def _public_bases(self, cls):
        for base in cls.bases:
            if private := self._private(base):
                yield from self._public_bases(private)
            elif base.canonical_path not in ("abc.ABC", "typing.Generic"):
                yield base

    def _spelt_out(self, part):
        if isinstance(part, list | tuple):
            return [self._spelt_out(element) for element in part]
        if isinstance(part, griffe.ExprName | griffe.ExprAttribute):
            private = self._private(part)
            return (private and self._stand_in(private)) or part
        if not isinstance(part, griffe.Expr):
            return part
        part = replace(
            part, **{f.name: self._spelt_out(getattr(part, f.name)) for f in fields(part)}
        )
        if isinstance(part, griffe.ExprBinOp) and part.operator == "|":
            return _union([kind for kind in _alternatives(part) if not self._private(kind)])
        return part

    def _stand_in(self, private):
        if private.is_attribute:
            value = private.value
            if isinstance(value, griffe.ExprCall) and value.canonical_path == "typing.TypeVar":
                kinds = [k for k in value.arguments[1:] if not isinstance(k, griffe.ExprKeyword)]
                value = _union(kinds) or "Any"
            return self._spelt_out(value)
        if private.is_class and "Protocol" in map(str, private.bases):
            needed = private.members.keys()
            meeting = [c for c in self._public.values() if needed <= c.all_members.keys()]
            return _union([griffe.ExprName(cls.name, cls.parent) for cls in meeting])
        return None

    def _private(self, name):
        """Return what a name stands for, if it is ours and is in no ``__all__``."""
        package, _, path = getattr(name, "canonical_path", "").partition(".")
        if package != self._package.name:
            return None
        try:
            thing = _target(self._package[path])
        except (KeyError, griffe.AliasResolutionError):  # such as a name local to a function
            return None
        return None if thing.path in self._public else thing


def _exported(module):
    yield from (_target(module[str(name)]) for name in module.exports or ())
    for member in module.members.values():
        if not member.is_alias and member.is_module:
            yield from _exported(member)


def _target(thing):
    return thing.final_target if thing.is_alias else thing


def _alternatives(kind):
    if isinstance(kind, griffe.ExprBinOp):
        return _alternatives(kind.left) + _alternatives(kind.right)
    return [kind]


def _union(kinds):
    kinds = {str(kind): kind for kind in kinds}.values()
    return reduce(lambda a, b: griffe.ExprBinOp(a, "|", b), kinds) if kinds else None
