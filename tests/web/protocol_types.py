"""The page's protocol as TypeScript. `python -m tests.web.protocol_types` writes `protocol.d.ts`."""

from collections.abc import Mapping, Sequence
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from cardsleuth_cli.present.blocks import Block
from cardsleuth_cli.web import protocol
from cardsleuth_cli.web.site import STATIC

FILE = STATIC / "protocol.d.ts"
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", object: "unknown"}
PLAIN[type(None)] = "null"
ALIASES = {"Block": Block, "PageBlock": protocol.PageBlock}


def declarations():
    found = {}

    def name(kind, aliases=True):
        origin, parts = get_origin(kind), get_args(kind)
        if alias := next((a for a, value in ALIASES.items() if aliases and value == kind), None):
            return alias
        if is_typeddict(kind):
            if kind.__name__ not in found:
                found[kind.__name__] = ""
                found[kind.__name__] = "{\n" + "".join(fields(kind)) + "}"
            return kind.__name__
        if origin is Literal:
            return " | ".join(map(repr, parts))
        if origin in (Union, UnionType):
            return " | ".join(map(name, parts))
        if origin in (list, Sequence):
            return f"Array<{name(parts[0])}>"
        if origin in (dict, Mapping):
            return f"Record<string, {name(parts[1])}>"
        return f"[{', '.join(map(name, parts))}]" if origin is tuple else PLAIN[kind]

    def fields(kind):
        for key, value in get_type_hints(kind).items():
            yield f"  {key}{'' if key in kind.__required_keys__ else '?'}: {name(value)};\n"

    for root in (protocol.Send, protocol.Reply):
        name(root)
    found |= {alias: name(kind, aliases=False) for alias, kind in ALIASES.items()}
    heading = "// Made from protocol.py by `python -m tests.web.protocol_types`. Do not edit.\n"
    return heading + "".join(f"export type {key} = {found[key]};\n" for key in sorted(found))


if __name__ == "__main__":
    FILE.write_text(declarations(), "utf-8")
