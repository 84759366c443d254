"""A model as plain text and as HTML. Both show the same words and the same rounded numbers."""

import html
import unicodedata
from typing import TYPE_CHECKING

from .columns import counted, quoted

if TYPE_CHECKING:
    from .model import Model


def as_text(model: "Model") -> str:
    rows = _rows(model)
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for name, *cells in rows:
        line = [name + " " * (widths[0] - _width(name))]
        line += [cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True)]
        lines.append("  ".join(line))
    parts = [_heading(model), lines, [f"- {note}" for note in model.notes]]
    return "\n\n".join("\n".join(part) for part in parts if part)


def as_html(model: "Model") -> str:
    titles, *rows = _rows(model)
    head = "".join(f"<th>{escape(title)}</th>" for title in titles)
    body = "".join(
        f"<tr><th>{escape(name)}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
        for name, *cells in rows
    )
    notes = "".join(f"<li>{escape(note)}</li>" for note in model.notes)
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<p>{'<br>'.join(map(escape, _heading(model)))}</p>"
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        f"{f'<ul>{notes}</ul>' if notes else ''}</div>"
    )


def escape(text: str) -> str:
    """Text as HTML. MathJax cannot pair delimiters across elements, so each gets its own."""
    return html.escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def _heading(model: "Model") -> list[str]:
    design = model.design
    return [
        f"Logistic regression for the probability that {quoted(model.target)} is "
        f"{quoted(model.positive)}.",
        f"Used {model.rows_used:,} of {counted(design.rows_given, 'row')}, "
        f"{int(design.y.sum()):,} of them {quoted(model.positive)}. "
        f"Log-likelihood {model.log_likelihood:,.2f}.",
    ]


def _rows(model: "Model") -> list[list[str]]:
    """The table, titles first. A penalised fit has no columns for its uncertainty."""
    interval = "95% interval"
    rows = [["term", "coefficient", "standard error", interval, "odds ratio", interval]]
    # What is left of a coefficient that is really zero differs from one machine to the next.
    noise = 1e-9 / model.design.scales.reindex(model.design.terms, fill_value=1)
    summary = model.summary
    summary["coefficient"] = summary["coefficient"].where(model.coefficients.abs() > noise, 0.0)
    for name, values in zip(model.design.terms, summary.to_numpy(), strict=True):
        estimate, error, low, high, odds, odds_low, odds_high = (
            f"{v:#.4g}".rstrip(".") for v in values
        )
        rows.append([name, estimate, error, f"{low} to {high}", odds, f"{odds_low} to {odds_high}"])
    rows[1][4:] = "–", "–"  # e to the intercept is the odds at zero, and no ratio
    return [[row[0], row[1], row[4]] for row in rows] if model.l2 else rows


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
