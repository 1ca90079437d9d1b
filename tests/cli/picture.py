"""Reads the 8-bit RGB PNGs that the command writes, with the standard library alone."""

import struct
import zlib


def predict(kind, left, above, corner):
    if kind == 4:
        return min((left, above, corner), key=lambda near: abs(left + above - corner - near))
    return (0, left, above, (left + above) // 2)[kind]


def png_size(path):
    data = path.read_bytes()
    assert data[:8] == b"\x89PNG\r\n\x1a\n", f"{path} is no PNG"
    return struct.unpack(">II", data[16:24])


class Picture:
    def __init__(self, path):
        self.width, self.height = png_size(path)
        data = path.read_bytes()
        rows = zlib.decompress(data[data.index(b"IDAT") + 4 :])
        stride = 3 * self.width
        above = bytes(stride + 3)
        self.pixels = {}
        for y in range(self.height):
            kind, *filtered = rows[y * (stride + 1) : (y + 1) * (stride + 1)]
            row = bytearray(3)
            for i, byte in enumerate(filtered):
                row.append((byte + predict(kind, row[i], above[i + 3], above[i])) % 256)
            self.pixels.update({(x, y): tuple(row[3 * x + 3 : 3 * x + 6]) for x in range(self.width)})
            above = row

    def where(self, wanted):
        """The places of the pixels for which wanted(red, green, blue) holds."""
        return {place for place, colour in self.pixels.items() if wanted(*colour)}
