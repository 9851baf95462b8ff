"""Saves with any content, sealed as docs/formats.md says."""

import json
import zlib


def resealed(document):
    fields = {name: value for name, value in document.items() if name != "checksum"}
    canonical = json.dumps(fields, sort_keys=True, separators=(",", ":"))
    return json.dumps(fields | {"checksum": f"{zlib.crc32(canonical.encode()):08x}"})
