"""The backup's JSON Schema, drawn from the classes that read it."""

import json
from dataclasses import fields
from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from wayworn.formats import codec, frames
from wayworn.formats.files import MOST_ENTRIES, Cover
from wayworn.rules.fields import Span
from wayworn.table.journal import Entry

PLAIN = {int: "integer", float: "number", str: "string", bool: "boolean", type(None): "null"}
BOUNDS = {"string": ("minLength", "maxLength"), "array": ("minItems", "maxItems")}


def shape(kind, definitions):
    origin, args = get_origin(kind), get_args(kind)
    if origin is Annotated:
        found = shape(args[0], definitions)
        for span in (mark for mark in args if isinstance(mark, Span)):
            low, high = BOUNDS.get(found["type"], ("minimum", "maximum"))
            found |= {low: span.low, high: span.high}
        return found
    if origin in (Union, UnionType):
        return {"anyOf": [shape(each, definitions) for each in args]}
    if origin is Literal:
        return {"enum": list(args)}
    if origin is tuple:
        return {"type": "array", "items": shape(args[0], definitions)}
    if kind in PLAIN:
        return {"type": PLAIN[kind]}
    kind = origin or kind
    if kind.__name__ not in definitions:
        tag, kinds = codec.FAMILIES.get(kind, ("", {}))
        members = [record(each, definitions, {tag: name}) for name, each in sorted(kinds.items())]
        definitions[kind.__name__] = (
            {"oneOf": members} if members else record(kind, definitions, {})
        )
    return {"$ref": f"#/$defs/{kind.__name__}"}


def record(kind, definitions, constants):
    properties = {name: {"const": value} for name, value in constants.items()}
    required = list(constants)
    for field in fields(kind):
        properties[field.name] = shape(field.type, definitions)
        if field.name not in codec.absent_values(kind):
            required.append(field.name)
        else:
            properties[field.name]["default"] = codec.dump(codec.absent_values(kind)[field.name])
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def backup_schema():
    definitions = {}
    schema = record(Cover, definitions, {"wayworn": "backup", "version": frames.VERSION})
    journal = shape(Annotated[tuple[Entry, ...], Span(0, MOST_ENTRIES)], definitions)
    schema["properties"]["journal"] = journal
    schema["required"].append("journal")
    draft = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": draft, "title": "Wayworn backup", **schema, "$defs": definitions}


def laid_out(data, depth=0):
    """As JSON, with whatever fits on one line."""
    if len(line := json.dumps(data)) < 120 or not isinstance(data, dict | list):
        return line
    indent = "\n" + "  " * depth
    if isinstance(data, list):
        parts, ends = [laid_out(each, depth + 1) for each in data], "[]"
    else:
        parts, ends = [f'"{key}": {laid_out(each, depth + 1)}' for key, each in data.items()], "{}"
    return f"{ends[0]}{indent}  {f',{indent}  '.join(parts)}{indent}{ends[1]}"
