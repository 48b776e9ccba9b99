"""N different 12-megapixel JPEGs with about a photograph's detail, and of about its size. For: sabre print."""
import random
import sys
from pathlib import Path

from PIL import Image

SIZE = (4000, 3000)

for number in range(int(sys.argv[1])):
    dice, picture = random.Random(number), Image.new("RGB", SIZE)
    # Shapes at every scale, each finer one fainter.
    for across, share in ((8, 1.0), (60, 0.35), (400, 0.2), (2000, 0.12)):
        size = (across, across * 3 // 4)
        layer = Image.frombytes("RGB", size, dice.randbytes(3 * size[0] * size[1]))
        picture = Image.blend(picture, layer.resize(SIZE, Image.Resampling.BICUBIC), share)
    picture.save(Path(sys.argv[2]) / f"photo-{number}.jpg", quality=85)
