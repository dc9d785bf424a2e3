"""Writes the types of the phones' page from the Python declarations. Run it after changing a view or a control."""

import json
from pathlib import Path

from msgspec import inspect

from recordsheet.engine.actions.action import Action
from recordsheet.play.forms import controls
from recordsheet.web import commands
from recordsheet.web.campaign import commands as spending
from recordsheet.web.campaign.views import CampaignView
from recordsheet.web.table import views

PATH = Path(__file__).parents[2] / "recordsheet" / "web" / "page" / "types.js"
HEADING = "// What the laptop and the page send each other. `tests/helpers/page_types.py` writes this file."
# A phone is sent an alias, which is a string, for every value of a control.
SIMPLE = {
    inspect.AnyType: "string",
    inspect.StrType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
}


class Typedefs:
    def __init__(self):
        self.written = {}

    def of(self, info):
        match info:
            case inspect.Metadata(extra={"encodes": kind}):
                return self.of(inspect.type_info(kind))
            case inspect.Metadata():
                return self.of(info.type)
            case inspect.StructType():
                return self._named(info)
            case inspect.UnionType():
                return " | ".join(map(self.of, info.types))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, info.values))
            case inspect.TupleType():
                return f"[{', '.join(map(self.of, info.item_types))}]"
            case inspect.CollectionType():
                return f"Array<{self.of(info.item_type)}>"
        return SIMPLE[type(info)]

    def union(self, name, kinds):
        if name not in self.written:
            self.written[name] = ""
            members = " | ".join(self.of(inspect.type_info(kind)) for kind in kinds)
            self.written[name] = f"/** @typedef {{{members}}} {name} */"
        return name

    def _named(self, info):
        kind = getattr(info.cls, "__origin__", info.cls)
        if kind is Action:
            return "never"  # An offer's action stays on the laptop.
        if kind is controls.Control:
            return self.union("Control", _subclasses(kind))
        suffix = "Command" if kind.__module__.endswith(".commands") else "Control" * issubclass(kind, controls.Control)
        name = kind.__name__ + suffix
        if name not in self.written:
            self.written[name] = ""
            # The laptop may leave out a field that has its default, and so may the page in a command.
            may_omit = kind.__struct_config__.omit_defaults or suffix == "Command"
            lines = [f"{{{json.dumps(info.tag)}}} {info.tag_field}"] if info.tag_field else []
            for field in info.fields:
                key = f"[{field.encode_name}]" if may_omit and not field.required else field.encode_name
                lines.append(f"{{{self.of(field.type)}}} {key}")
            properties = "".join(f" * @property {line}\n" for line in lines)
            self.written[name] = f"/**\n * @typedef {{object}} {name}\n{properties} */"
        return name


def _subclasses(base):
    kinds = (kind for kind in vars(controls).values() if isinstance(kind, type))
    return [kind for kind in kinds if issubclass(kind, base) and kind is not base]


def page_types():
    typedefs = Typedefs()
    for kind in (views.View, views.Log, views.Sheet, CampaignView):
        typedefs.of(inspect.type_info(kind))
    typedefs.union("Command", commands.Command.__args__)
    typedefs.union("Spending", spending.Spending.__args__)
    return "\n\n".join([HEADING, *typedefs.written.values(), "export {};\n"])


if __name__ == "__main__":
    PATH.write_text(page_types(), encoding="utf-8")
