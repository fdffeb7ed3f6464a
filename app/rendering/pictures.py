"""Pictures as the content of files."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image


def as_png(picture: Image.Image) -> bytes:
    png = BytesIO()
    picture.save(png, "PNG", dpi=(300, 300), compress_level=3)
    return png.getvalue()


def as_gif(frames: Sequence[Image.Image], milliseconds: int) -> bytes:
    """An endless animation. One palette for all frames keeps it from flickering."""
    samples = frames[:: max(len(frames) // 4, 1)]
    sheet = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for index, frame in enumerate(samples):
        sheet.paste(frame, (0, index * frame.height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (
        frame.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames
    )
    gif = BytesIO()
    first.save(gif, "GIF", save_all=True, append_images=rest, duration=milliseconds, loop=0)
    return gif.getvalue()
