"""Writes binary glTF."""
import json
import struct
from typing import Any

import numpy as np


class Glb:
    COMPONENTS = {"<f4": 5126, "<u2": 5123, "u1": 5121}
    SHAPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

    def __init__(self) -> None:
        self.data = b""
        self.document: dict[str, Any] = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": []}

    def accessor(self, values: Any, component: str = "<f4", is_normalized: bool = False) -> int:
        rows = np.array(values).astype(component).reshape(len(values), -1)
        index = len(self.document["accessors"])
        self.document["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": rows.nbytes})
        self.document["accessors"].append({
            "bufferView": index, "componentType": self.COMPONENTS[component], "count": len(rows),
            "type": self.SHAPES[rows.shape[1]], "min": rows.min(0).tolist(), "max": rows.max(0).tolist()}
            | ({"normalized": True} if is_normalized else {}))
        self.data += rows.tobytes() + bytes(-rows.nbytes % 4)
        return index

    def encode(self) -> bytes:
        text = json.dumps(self.document | {"buffers": [{"byteLength": len(self.data)}]}, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.data), b"BIN") + self.data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
