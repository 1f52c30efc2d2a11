package dev.espalier.benchmarks.archive;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.espalier.benchmarks.archive.FlatLevel.Follow;
import dev.espalier.benchmarks.archive.FlatLevel.Health;
import dev.espalier.benchmarks.archive.FlatLevel.Position;
import dev.espalier.ecs.Entity;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Kryo's default settings on a ready array of the same component objects. It fills no world and relinks nothing. */
final class KryoSaver implements LevelSaver {
    public static final class Saved {
        public long handle;
        public @Nullable Position position;
        public @Nullable Health health;
        public @Nullable Follow follow;
    }

    private final Kryo kryo = new Kryo();
    private final Saved[] source;
    private Saved[] loaded = {};

    KryoSaver(int size) {
        Stream.of(Saved[].class, Saved.class, Position.class, Health.class, Follow.class)
                .forEach(kryo::register);
        kryo.register(Entity.class).setInstantiator(() -> Entity.of(0));
        source = new Saved[size];
        for (var c = FlatLevel.build(size)
                        .view(Position.class, Health.class, Follow.class)
                        .cursor();
                c.next(); ) {
            Saved saved = new Saved();
            saved.handle = c.bits();
            saved.position = c.first();
            saved.health = c.second();
            saved.follow = c.third();
            source[c.entity().index()] = saved;
        }
    }

    @Override
    public byte[] save() {
        Output out = new Output(4096, -1);
        kryo.writeObject(out, source);
        return out.toBytes();
    }

    @Override
    public void prepareLoad() {
        loaded = new Saved[0];
    }

    @Override
    public void load(byte[] bytes) {
        loaded = kryo.readObject(new Input(bytes), Saved[].class);
    }

    @Override
    public long loadedChecksum() {
        long sum = 0;
        for (Saved saved : loaded) {
            Saved leader = loaded[Objects.requireNonNull(saved.follow).target.index()];
            sum += LevelSaver.checksum(
                    Objects.requireNonNull(saved.health).hp, Objects.requireNonNull(leader.position).x);
        }
        return sum;
    }
}
