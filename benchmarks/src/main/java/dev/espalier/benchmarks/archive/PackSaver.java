package dev.espalier.benchmarks.archive;

import dev.espalier.benchmarks.archive.FlatLevel.Follow;
import dev.espalier.benchmarks.archive.FlatLevel.Health;
import dev.espalier.benchmarks.archive.FlatLevel.Position;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveFormat;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.archive.SaveOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.stream.Stream;

/** Espalier's pack or scene, loaded into a world that knows the classes, so that the load makes the objects. */
final class PackSaver implements LevelSaver {
    private final World source;
    private final boolean graft;
    private final ArchiveFormat format;
    private World target = new World();

    PackSaver(int size, boolean graft, ArchiveFormat format) {
        this.format = format;
        source = FlatLevel.build(size);
        this.graft = graft;
    }

    @Override
    public byte[] save() {
        return bytesOf(source, format);
    }

    static byte[] bytesOf(World world, ArchiveFormat format) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Archives.snapshot(world, SaveOptions.defaults()).writeTo(out, format);
        return out.toByteArray();
    }

    @Override
    public void prepareLoad() {
        target = World.builder().registry(source.registry()).build();
        Stream.of(Position.class, Health.class, Follow.class).forEach(target::pool);
        if (graft) {
            // Every handle then differs from the saved one.
            target.create();
        }
    }

    @Override
    public void load(byte[] bytes) {
        ArchiveSource archive = ArchiveSource.of(new ByteArrayInputStream(bytes), "level.pack");
        if (graft) {
            Archives.graft(target, archive);
        } else {
            Archives.unpack(target, archive);
        }
    }

    @Override
    public long loadedChecksum() {
        long sum = 0;
        for (var c = target.view(Health.class, Follow.class).cursor(); c.next(); ) {
            sum += LevelSaver.checksum(c.first().hp, target.get(c.second().target, Position.class).x);
        }
        return sum;
    }
}
