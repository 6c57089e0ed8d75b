"""All that a user's program can rely on by name: commands, flags, routes and the Python API."""

import dataclasses
import inspect

import typer
from fastapi import FastAPI

import skywave
from skywave._broadcast.run.request import Request
from skywave._cli.app import build_app
from skywave._studio.app import ROUTERS
from skywave._studio.routes import stream


def interface():
    return sorted({*_commands(typer.main.get_command(build_app()), "skywave"), *_routes(), *_python()})


def _commands(command, path):
    yield path
    yield from (f"{path} {flag}" for option in command.params for flag in option.opts if flag[0] == "-")
    for name, child in getattr(command, "commands", {}).items():
        yield from _commands(child, f"{path} {name}")


def _routes():
    app = FastAPI()
    app.include_router(stream.router)
    for router in ROUTERS:
        app.include_router(router, prefix="/api")
    for path, methods in app.openapi()["paths"].items():
        yield from (f"{method.upper()} {path}" for method in methods)


def _python():
    yield from (f"Station.generate({field.name})" for field in dataclasses.fields(Request))
    for name in skywave.__all__:
        public = getattr(skywave, name)
        yield from _with_parameters(name, public)
        members = (
            {**getattr(public, "__annotations__", {}), **vars(public)} if inspect.isclass(public) else {}
        )
        for member in members:
            if not member.startswith(("_", "model_")):
                yield from _with_parameters(f"{name}.{member}", getattr(public, member, None))


def _with_parameters(name, public):
    yield name
    function = public.__init__ if inspect.isclass(public) else public
    if inspect.isfunction(function) or inspect.ismethod(function):
        for parameter in inspect.signature(function).parameters.values():
            if parameter.name != "self" and parameter.kind != parameter.VAR_KEYWORD:
                yield f"{name}({parameter.name})"
