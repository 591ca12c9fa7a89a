import io

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from PIL import Image


def deck(*titles):
    """A PDF with one numbered page for each title."""
    out = io.BytesIO()
    with PdfPages(out) as pdf:
        for number, title in enumerate(titles, 1):
            figure = Figure(figsize=(16, 9))
            figure.text(0.1, 0.7, title, size=60)
            figure.text(0.9, 0.05, f"{number}/{len(titles)}", size=20)
            pdf.savefig(figure)
    return out.getvalue()


def png(colour="teal", size=(240, 120)):
    out = io.BytesIO()
    Image.new("RGB", size, colour).save(out, "PNG")
    return out.getvalue()
