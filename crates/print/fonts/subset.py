"""Makes the built-in fonts from Debian's fonts-linuxlibertine and fonts-oldstandard.

Usage, with fonttools installed: python subset.py /usr/share/fonts
The licences reserve the original names, so the subsets are renamed.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FONTS: list[tuple[str, str, str]] = [
    ("LinLibertine_R.otf", "Sabretache Text", "text.otf"),
    ("LinLibertine_RI.otf", "Sabretache Italic", "italic.otf"),
    ("LinLibertine_RZ.otf", "Sabretache Bold", "bold.otf"),
    ("LinBiolinum_RB.otf", "Sabretache Sans", "sans.otf"),
    ("OldStandard-Bold.ttf", "Sabretache Title", "title.ttf"),
]
# Latin, Greek and Cyrillic with their accents; punctuation, fractions, arrows and a few signs.
CHARACTERS: str = (
    "20-7E,A0-24F,2B9-2DD,300-328,370-3CE,400-45F,462-463,472-475,490-493,1E00-1EFF,1F00-1FFF,"
    "2000-206F,2070-2089,20AC,2116,2122,2150-216B,2190-2195,2212,221E,2248,2260,2264,2265,"
    "25A0-25CF,2605,2606,2660-2667"
)


def make(source: Path, name: str, target: Path) -> None:
    font = TTFont(source, recalcTimestamp=False)
    features = ["ccmp", "kern", "mark", "mkmk", "smcp"]
    options = subset.Options(layout_features=features, hinting=False, notdef_outline=True, name_IDs=[0, 2, 13, 14])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
    subsetter.subset(font)
    compact = name.replace(" ", "")
    for number, value in [(1, name), (3, compact), (4, name), (6, compact)]:
        font["name"].setName(value, number, 3, 1, 0x409)
    if "CFF " in font:
        outlines = font["CFF "].cff
        outlines.fontNames = [compact]
        outlines.topDictIndex[0].FullName = outlines.topDictIndex[0].FamilyName = name
    font.save(target)


for original, new_name, file in FONTS:
    make(next(Path(sys.argv[1]).rglob(original)), new_name, Path(__file__).parent / file)
