package dev.espalier.ecs.archive;

/** The encodings of an archive. Either can be unpacked or grafted. */
public enum ArchiveFormat {
    /** Binary and checksummed, with exact handles: a {@code .pack} file. */
    PACK,
    /** Canonical JSON with stable ids, for people and version control: a {@code .scene.json} file. */
    SCENE
}
