"""The command line, the window and the pictures."""

import os

# Set before NumPy loads. Its BLAS threads would spin against the renderer's; large jobs bring their own threads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
