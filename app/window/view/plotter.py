"""PyVista's widget, with a shorter way from VTK's frame to Qt's."""

from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QWidget
from pyvistaqt import QtInteractor

_READ_FRAMEBUFFER, _DRAW_FRAMEBUFFER = 0x8CA8, 0x8CA9
_COLOUR_BIT, _NEAREST, _LESS_OR_EQUAL, _SCISSOR_TEST = 0x4000, 0x2600, 0x0203, 0x0C11


class Plotter(QtInteractor):  # type: ignore[misc]
    """The usual way copies colour and depth to a third buffer and then clears the alpha, which without a
    graphics card is a tenth of a frame."""

    is_resizing = False

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, multi_samples=0, auto_update=False, lighting="none")
        self.render_window.SwapBuffersOff()
        self.renderer.SetBackgroundAlpha(1)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """Qt would draw at once for each size that a layout passes through, and again for the last."""
        self.is_resizing = True
        try:
            super().resizeEvent(event)
        finally:
            self.is_resizing = False
        self.update()

    def paintGL(self) -> None:
        if self.is_resizing:
            return
        window = self.render_window
        if window is None or not window.GetReadyForRendering():
            super().paintGL()
            return
        state, (width, height) = window.GetState(), window.GetSize()
        state.Reset()  # Qt has used the context since VTK last did
        state.Push()
        state.vtkglDepthFunc(_LESS_OR_EQUAL)
        window.Render()
        self.makeCurrent()
        state.ResetFramebufferBindings()
        window.GetRenderFramebuffer().Bind(_READ_FRAMEBUFFER)
        window.GetRenderFramebuffer().ActivateReadBuffer(0)
        state.vtkglBindFramebuffer(_DRAW_FRAMEBUFFER, self.defaultFramebufferObject())
        state.vtkglDisable(_SCISSOR_TEST)
        state.vtkglBlitFramebuffer(0, 0, width, height, 0, 0, width, height, _COLOUR_BIT, _NEAREST)
        state.Pop()
