"""What the results of the commands on tables share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from exactfca.cli.output import laid_out, note, write_result
from exactfca.errors import InputError

if TYPE_CHECKING:
    from exactfca.algebra.operators import Operator
    from exactfca.fca.coded import CodedContext
    from exactfca.fca.context import Context


def give_part(
    part: Context,
    whole: Context,
    output: str | None,
    decimals: int | None,
    output_format: str,
    /,
    **more: Any,
) -> None:
    """Write the part to a file or show it, and say how much of the whole it is."""
    from exactfca.report import data, data_json

    if output is not None:
        if output_format != "text":
            raise InputError("the suffix of OUTPUT chooses its format; leave out --format")
        part.write(output, decimals=decimals)
    elif output_format == "json":
        write_result(data_json.document(**data_json.context_fields(part, decimals), **more))
    else:
        write_result(laid_out(data.context_grid(part), output_format, decimals))
    (objects, attributes), (all_objects, all_attributes) = part.shape, whole.shape
    note(f"kept {objects} of {all_objects} objects and {attributes} of {all_attributes} attributes")


def setting_fields(R: CodedContext, I: Operator, decimals: int | None) -> dict[str, Any]:
    """The JSON fields that say in what a result was computed, and how it was rounded."""
    grades = getattr(R.lattice, "names", None) or getattr(R.lattice.ends, "names", None)
    fields = {"implication": str(I), "grades": grades and list(grades)}
    return fields if decimals is None else fields | {"decimals": decimals}
