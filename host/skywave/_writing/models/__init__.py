"""Calling models: routes, faults, prices and the one function that makes every call."""
