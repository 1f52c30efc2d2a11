package dev.espalier.benchmarks.archive;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveFormat;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import java.io.ByteArrayInputStream;

/** Espalier's pack of an {@link ObjectLevel}. */
final class ObjectPackSaver implements LevelSaver {
    private final World source;
    private World target = new World();

    ObjectPackSaver(int size) {
        source = ObjectLevel.build(size);
    }

    @Override
    public byte[] save() {
        return PackSaver.bytesOf(source, ArchiveFormat.PACK);
    }

    @Override
    public void prepareLoad() {
        target = World.builder().registry(source.registry()).build();
    }

    @Override
    public void load(byte[] bytes) {
        Archives.unpack(target, ArchiveSource.of(new ByteArrayInputStream(bytes), "level.pack"));
    }

    @Override
    public long loadedChecksum() {
        return ObjectLevel.checksum(target);
    }

    @Override
    public long expectedChecksum(int size) {
        return ObjectLevel.checksum(source);
    }
}
