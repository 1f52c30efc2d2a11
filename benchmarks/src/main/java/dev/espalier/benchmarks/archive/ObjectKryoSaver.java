package dev.espalier.benchmarks.archive;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.espalier.benchmarks.archive.ObjectLevel.Bag;
import dev.espalier.benchmarks.archive.ObjectLevel.Brain;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Kryo with references on and every class registered, on ready arrays of an {@link ObjectLevel}'s components. */
final class ObjectKryoSaver implements LevelSaver {
    public static final class Saved {
        public List<Bag> bags = new ArrayList<>();
        public List<Brain> brains = new ArrayList<>();
    }

    private final Kryo kryo = new Kryo();
    private final Saved source = new Saved();
    private Saved loaded = new Saved();

    ObjectKryoSaver(int size) {
        kryo.setReferences(true);
        ObjectLevel.CLASSES.forEach(kryo::register);
        Stream.of(Saved.class, ArrayList.class).forEach(kryo::register);
        kryo.register(Entity.class).setInstantiator(() -> Entity.of(0));
        World world = ObjectLevel.build(size);
        world.each(Bag.class, bag -> source.bags.add(bag));
        world.each(Brain.class, brain -> source.brains.add(brain));
    }

    @Override
    public byte[] save() {
        Output out = new Output(4096, -1);
        kryo.writeObject(out, source);
        return out.toBytes();
    }

    @Override
    public void prepareLoad() {
        loaded = new Saved();
    }

    @Override
    public void load(byte[] bytes) {
        loaded = kryo.readObject(new Input(bytes), Saved.class);
    }

    @Override
    public long loadedChecksum() {
        return ObjectLevel.checksum(loaded.bags, loaded.brains);
    }

    @Override
    public long expectedChecksum(int size) {
        return ObjectLevel.checksum(source.bags, source.brains);
    }
}
