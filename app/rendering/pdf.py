"""The report's HTML as A4 pages."""

from PyQt6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PyQt6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from mahalanobis_lab.core.base.progress import Progress, counted

from .qt import gui_application

_DPI = 96
_FOOTER = 24


def as_pdf(html: str, title: str, progress: Progress) -> bytes:
    application = gui_application()
    buffer = QBuffer(application)
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setResolution(_DPI)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(16, 16, 16, 12), QPageLayout.Unit.Millimeter)
    width, height = writer.width(), writer.height() - _FOOTER
    document = QTextDocument()
    layout = document.documentLayout()
    assert layout is not None
    layout.setPaintDevice(writer)
    font = document.defaultFont()
    font.setFeature(QFont.Tag(b"liga"), 0)  # or a command copied from the page would have “ﬁ” for “fi”
    document.setDefaultFont(font)
    document.setHtml(html)
    document.setPageSize(QSizeF(width, height))
    _keep_together(document, layout, height)
    context = QAbstractTextDocumentLayout.PaintContext()
    context.palette = QPalette(Qt.GlobalColor.white)  # the window's theme may be dark
    painter = QPainter(writer)
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
    for page in counted(range(document.pageCount()), document.pageCount(), progress):
        if page:
            writer.newPage()
        painter.drawText(QRectF(0, height, width, _FOOTER), Qt.AlignmentFlag.AlignCenter, str(page + 1))
        painter.save()
        painter.translate(0, -page * height)
        context.clip = QRectF(0, page * height, width, height)
        painter.setClipRect(context.clip)
        layout.draw(painter, context)
        painter.restore()
    painter.end()
    buffer.setParent(None)
    return bytes(buffer.data().data())


def _keep_together(document: QTextDocument, layout: QAbstractTextDocumentLayout, height: int) -> None:
    """Start a new page at a heading that would be parted from what it heads; Qt has no such rule."""
    block = document.begin()
    while block.isValid():
        if block.blockFormat().headingLevel():
            headed = block.next()
            while headed.blockFormat().headingLevel():
                headed = headed.next()
            table = QTextCursor(headed).currentTable()
            end = layout.blockBoundingRect(table.lastCursorPosition().block() if table else headed).bottom()
            start = layout.blockBoundingRect(block).top()
            if start // height != end // height and end - start < 0.8 * height:
                new_page = QTextBlockFormat()
                new_page.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                cursor = QTextCursor(block)
                cursor.beginEditBlock()  # one layout for both changes
                cursor.mergeBlockFormat(new_page)
                # Or Qt drops the text after the break.
                document.markContentsDirty(block.position(), document.characterCount() - block.position())
                cursor.endEditBlock()
        block = block.next()
