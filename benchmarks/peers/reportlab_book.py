"""The chapters of a Markdown file as an A4 book in two justified columns, with reportlab. Beside: sabre book.

It knows only headings, emphasis and tables, and neither hyphenates nor makes contents.
"""
import re
import sys
from pathlib import Path

from reportlab.lib.enums import TA_JUSTIFY
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    PageTemplate,
    Paragraph,
    Table,
)

pdfmetrics.registerFont(TTFont("Body", "Vera.ttf"))
pdfmetrics.registerFont(TTFont("Slanted", "VeraIt.ttf"))
pdfmetrics.registerFontFamily("Body", italic="Slanted")
TEXT = ParagraphStyle("text", fontName="Body", fontSize=9, leading=13.6, spaceAfter=6, alignment=TA_JUSTIFY)
HEADING = ParagraphStyle("heading", fontName="Body", fontSize=13, leading=18, spaceBefore=14, keepWithNext=1)


def flowable(block: str) -> Flowable:
    if block.startswith("#"):
        return Paragraph(block.lstrip("# "), HEADING)
    if block.startswith("|"):
        rows = [line.strip("|").split("|") for line in block.splitlines() if "---" not in line]
        return Table(rows, repeatRows=1, style=[("FONT", (0, 0), (-1, -1), "Body", 8)])
    return Paragraph(re.sub(r"\*(.+?)\*", r"<i>\1</i>", block), TEXT)


columns = [Frame(42 + 260 * column, 54, 250, A4[1] - 116) for column in range(2)]
book = BaseDocTemplate(sys.argv[2], pagesize=A4, pageTemplates=[PageTemplate(frames=columns)])
book.build([flowable(block) for block in Path(sys.argv[1]).read_text(encoding="utf-8").strip().split("\n\n")])
