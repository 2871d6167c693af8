"""A deck as H.264 in an MP4. Only this file needs the `video` extra."""

import io

import av

from game.ui.capture.projector import Projector, ReportProgress, image_of

FPS = 30
# Players take a picture of this size for BT.709, and would shift the colours of any other.
_COLOURS = "colorprim=bt709:transfer=bt709:colormatrix=bt709"


def video_of(projector: Projector, progress: ReportProgress) -> bytes:
    data, number = io.BytesIO(), 0
    with av.open(data, "w", "mp4") as file:
        stream = file.add_stream("libx264", FPS, {"crf": "27", "preset": "veryfast", "x264-params": _COLOURS})
        assert isinstance(stream, av.VideoStream)
        (stream.width, stream.height), stream.pix_fmt = projector.size, "yuv420p"
        # The usual threads split each frame, which makes a larger file.
        stream.thread_type = "FRAME"
        for surface, pause in projector.frames(1 / FPS, progress):
            frame = av.VideoFrame.from_image(image_of(surface))  # type: ignore[no-untyped-call]
            frame = frame.reformat(format="yuv420p", dst_colorspace="ITU709")
            for _ in range(1 + round(pause * FPS)):
                frame.pts, number = number, number + 1
                file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
    return data.getvalue()
