"""Draws assets/icon.png: three shells round a test point."""

from pathlib import Path

from PIL import Image, ImageDraw

SIZE, FINE = 256, 1024


def main() -> None:
    icon = Image.new("RGBA", (FINE, FINE))
    ImageDraw.Draw(icon).rounded_rectangle((24, 24, 1000, 1000), 210, "#ffffff", "#c9cfd9", 12)
    for colour, long, short, turn in (
        ("#00a884", 440, 215, -28),
        ("#d1350f", 300, 270, 0),
        ("#2447d8", 460, 150, 56),
    ):
        shell = Image.new("RGBA", (FINE, FINE), colour + "00")
        box = (512 - long, 512 - short, 512 + long, 512 + short)
        ImageDraw.Draw(shell).ellipse(box, colour + "30", colour, 40)
        icon.alpha_composite(shell.rotate(turn, Image.Resampling.BICUBIC))
    ImageDraw.Draw(icon).regular_polygon((512, 512, 105), 4, 45, "#16191f", "#ffffff", 18)
    icon.resize((SIZE, SIZE), Image.Resampling.LANCZOS).save(
        Path(__file__).parents[1] / "assets" / "icon.png", optimize=True
    )


if __name__ == "__main__":
    main()
